import * as vscode from "vscode";
import { type LanguageServer, sourceFiles } from "./language_server";

/** Shows in the status bar the tokens of the cart that the open file is part of. */
export function registerTokenCount(server: LanguageServer): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem("tokens", vscode.StatusBarAlignment.Right, 101);
  item.name = "cantrip: tokens";
  let timer: NodeJS.Timeout | undefined;

  async function show(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !vscode.languages.match(sourceFiles, document)) return item.hide();
    const cart = await server.programOf(document.uri);
    if (document !== vscode.window.activeTextEditor?.document) return;
    if (!cart || cart.isTest) return item.hide();
    const name = vscode.workspace.asRelativePath(vscode.Uri.parse(cart.uri));
    const isOver = cart.tokens > cart.tokenLimit || cart.characters > cart.characterLimit;
    item.text = `${cart.tokens}/${cart.tokenLimit} tokens`;
    item.tooltip = `${name}: ${cart.characters} of ${cart.characterLimit} characters`;
    item.backgroundColor = isOver
      ? new vscode.ThemeColor("statusBarItem.errorBackground")
      : undefined;
    item.show();
  }

  function showSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(show, 100);
  }

  showSoon();
  return [
    item,
    server.onDidRestart(showSoon),
    vscode.window.onDidChangeActiveTextEditor(showSoon),
    vscode.workspace.onDidChangeTextDocument(showSoon),
  ];
}
