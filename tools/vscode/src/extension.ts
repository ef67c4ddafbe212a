import * as vscode from "vscode";
import { registerDebugger } from "./debugging";
import { LanguageServer } from "./language_server";
import { registerScreen } from "./screen";
import { registerTests } from "./testing";
import { registerTokenCount } from "./token_count";

let server: LanguageServer | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new LanguageServer();
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("cantrip.path")) server?.restart();
    }),
    ...registerTokenCount(server),
    ...registerDebugger(server),
    ...registerScreen(),
    ...registerTests(server),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
