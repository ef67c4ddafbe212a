import { LSPClient, type Transport, languageServerExtensions } from "@codemirror/lsp-client";
import DOMPurify from "dompurify";
import { wholeCart } from "./cart_text.ts";
import type { CodeFile, Workbench } from "./workbench.ts";

export function uriOf(path: string): string {
  return `file://${path.split("/").map(encodeURIComponent).join("/")}`;
}

interface Diagnostics { uri: string; diagnostics: { range: { end: { line: number } } }[] }

// The server also finds faults in the sections after the code, which no editor has lines for.
function dropUnseenDiagnostics(client: LSPClient, published: Diagnostics): boolean {
  const lines = client.workspace.getFile(published.uri)?.doc.lines ?? 0;
  published.diagnostics = published.diagnostics.filter(({ range }) => range.end.line < lines);
  return false;
}

/** Connects to the language server in the module, which serves the project that is open. */
export function connectLanguageServer(bench: Workbench, cart: CodeFile): LSPClient {
  const listeners = new Set<(message: string) => void>();
  const transport: Transport = {
    send(text) {
      const message = JSON.parse(text);
      const document = message.params?.textDocument;
      for (const part of document?.uri === uriOf(cart.path) ? [document, ...(message.params.contentChanges ?? [])] : []) {
        if ("text" in part && !part.range) part.text = wholeCart(part.text, cart.firstLine, bench.read(cart.path));
      }
      const replies = bench.call("tell_language_server", { message: JSON.stringify(message) });
      queueMicrotask(() => replies.forEach((reply) => listeners.forEach((listener) => listener(reply))));
    },
    subscribe: (listener) => listeners.add(listener),
    unsubscribe: (listener) => listeners.delete(listener),
  };
  // Help quotes a cart's comments, which must stay text.
  const sanitizeHTML = (html: string): string =>
    DOMPurify.sanitize(html, { ALLOWED_TAGS: ["p", "pre", "code", "span", "em", "strong", "br", "hr", "img"], ALLOWED_ATTR: ["class", "src"], ALLOWED_URI_REGEXP: /^data:image\// });
  const notificationHandlers = { "textDocument/publishDiagnostics": dropUnseenDiagnostics };
  const initializationOptions = { images: true };
  return new LSPClient({ extensions: languageServerExtensions(), initializationOptions, notificationHandlers, sanitizeHTML }).connect(transport);
}
