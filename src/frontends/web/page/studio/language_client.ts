import { LSPClient, type Transport, languageServerExtensions } from "@codemirror/lsp-client";
import DOMPurify from "dompurify";
import { dataSectionsOf } from "./cart_text.ts";
import type { Workbench } from "./workbench.ts";

export function uriOf(path: string): string {
  return `file://${path.split("/").map(encodeURIComponent).join("/")}`;
}

/** Connects to the language server in the module, which serves the project that is open. */
export function connectLanguageServer(bench: Workbench, cart: string): LSPClient {
  const listeners = new Set<(message: string) => void>();
  const transport: Transport = {
    send(text) {
      const message = JSON.parse(text);
      const document = message.params?.textDocument;
      for (const part of document?.uri === uriOf(cart) ? [document, ...(message.params.contentChanges ?? [])] : []) {
        if ("text" in part && !part.range) part.text += dataSectionsOf(bench.read(cart));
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
  return new LSPClient({ extensions: languageServerExtensions(), sanitizeHTML }).connect(transport);
}
