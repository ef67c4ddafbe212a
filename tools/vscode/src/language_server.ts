import * as vscode from "vscode";
import { LanguageClient, type Range } from "vscode-languageclient/node";
import { findCantrip } from "./cantrip";

/** The cart or the test that a file is part of, as `cantrip/program` describes it. */
export interface Program {
  uri: string;
  isTest: boolean;
  tokens: number;
  tokenLimit: number;
  characters: number;
  characterLimit: number;
  tests: { name: string; range: Range }[];
}

export const sourceFiles = [
  { scheme: "file", language: "pico8" },
  { scheme: "file", language: "lua" },
];

export class LanguageServer {
  private readonly restarted = new vscode.EventEmitter<void>();
  readonly onDidRestart = this.restarted.event;
  private readonly files = vscode.workspace.createFileSystemWatcher("**/*.{p8,lua}");
  private client = this.start();

  restart(): void {
    this.client = this.stop().then(() => this.start());
    this.restarted.fire();
  }

  async stop(): Promise<void> {
    await (await this.client)?.dispose();
  }

  /** Gives nothing if cantrip was not found. */
  async programOf(file: vscode.Uri): Promise<Program | undefined> {
    const textDocument = { uri: file.toString() };
    return (await this.client)?.sendRequest<Program>("cantrip/program", { textDocument });
  }

  private async start(): Promise<LanguageClient | undefined> {
    const command = await findCantrip();
    if (!command) return undefined;
    const client = new LanguageClient(
      "cantrip",
      { command, args: ["lsp"] },
      {
        documentSelector: sourceFiles,
        initializationOptions: { images: true },
        synchronize: { fileEvents: this.files },
      },
    );
    await client.start();
    return client;
  }
}
