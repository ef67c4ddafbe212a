import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";

/** Returns the program to run. If there is none that will do, it says how to get one. */
export async function findCantrip(): Promise<string | undefined> {
  const path = vscode.workspace.getConfiguration("cantrip").get<string>("path") || "cantrip";
  const problem = await promisify(execFile)(path, ["--version"], { timeout: 10_000 }).then(
    ({ stdout }) => (/^cantrip (?!0\.|1\.0\.)/.test(stdout) ? "" : "is not cantrip 1.1 or later"),
    () => "was not found",
  );
  if (!problem) return path;
  void explain(`"${path}" ${problem}.`);
  return undefined;
}

async function explain(problem: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(
    `${problem} Install cantrip from the release that this extension came with, or build it from ` +
      "its source with tools/build. Then put it on the PATH, or give its path in the settings.",
    "Open Settings",
  );
  if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", "cantrip.path");
}

/** Returns the folder in which cantrip is run for a file, which bounds what a cart may read. */
export function folderFor(file: vscode.Uri): string {
  return (vscode.workspace.getWorkspaceFolder(file)?.uri ?? vscode.Uri.joinPath(file, "..")).fsPath;
}
