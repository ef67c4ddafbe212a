import * as vscode from "vscode";
import { findCantrip, folderFor } from "./cantrip";
import { type LanguageServer, sourceFiles } from "./language_server";

/** What a context menu passes to a command: that of an editor, or that of the Variables view. */
type Chosen =
  vscode.Uri | { container: { variablesReference: number }; variable: { name: string } };

export function registerDebugger(server: LanguageServer): vscode.Disposable[] {
  const commands = {
    nextFrame: () => ask("cantrip/move", { by: "frame" }),
    lastFrame: () => ask("cantrip/move", { by: "frame", backwards: true }),
    backInto: () => ask("cantrip/move", { by: "in", backwards: true }),
    backOut: () => ask("cantrip/move", { by: "out", backwards: true }),
    lastWrite: (chosen?: Chosen) => findWrite(chosen, true),
    nextWrite: (chosen?: Chosen) => findWrite(chosen, false),
    allowOverflow: () => ask("cantrip/allowOverflow", {}),
  };
  return [
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`cantrip.${name}`, run),
    ),
    vscode.debug.registerDebugConfigurationProvider("cantrip", {
      // With no launch.json, F5 gives an empty configuration.
      async resolveDebugConfiguration(_folder, given) {
        if (!(await findCantrip())) return undefined;
        const program = given.program ?? (await chooseProgram(server));
        const name = given.name ?? (program && vscode.workspace.asRelativePath(program));
        return program && { ...given, type: "cantrip", request: "launch", name, program };
      },
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory("cantrip", {
      async createDebugAdapterDescriptor({ workspaceFolder, configuration }) {
        const command = await findCantrip();
        const cwd =
          workspaceFolder?.uri.fsPath ?? folderFor(vscode.Uri.file(configuration.program));
        return command ? new vscode.DebugAdapterExecutable(command, ["dap"], { cwd }) : undefined;
      },
    }),
  ];
}

/** Returns the cart or test that the open file is part of, or else one of the workspace's carts. */
async function chooseProgram(server: LanguageServer): Promise<string | undefined> {
  const document = vscode.window.activeTextEditor?.document;
  if (document && vscode.languages.match(sourceFiles, document)) {
    const program = await server.programOf(document.uri);
    if (program) return vscode.Uri.parse(program.uri).fsPath;
  }
  const carts = (await vscode.workspace.findFiles("**/*.{p8,p8.png}")).map((uri) => ({
    label: vscode.workspace.asRelativePath(uri),
    path: uri.fsPath,
  }));
  if (carts.length === 0) void vscode.window.showErrorMessage("Open a cart to debug it.");
  if (carts.length < 2) return carts[0]?.path;
  return (await vscode.window.showQuickPick(carts, { placeHolder: "The cart to debug" }))?.path;
}

async function findWrite(chosen: Chosen | undefined, backwards: boolean): Promise<void> {
  if (chosen && "container" in chosen) {
    const { variablesReference } = chosen.container;
    return ask("cantrip/findWrite", { variablesReference, name: chosen.variable.name, backwards });
  }
  const value = expressionAtCursor();
  const prompt = "A variable, a field or an address, such as hp, foes[1].x or 0x5f00";
  const name = chosen && value ? value : await vscode.window.showInputBox({ prompt, value });
  const frame = vscode.debug.activeStackItem;
  const frameId = frame instanceof vscode.DebugStackFrame ? frame.frameId : undefined;
  if (name) await ask("cantrip/findWrite", { name, frameId, backwards });
}

/** Returns the selection, or else the name at the cursor with all that leads to it, as in foes[i].x. */
function expressionAtCursor(): string | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return undefined;
  const { document, selection } = editor;
  if (!selection.isEmpty) return document.getText(selection);
  const end = document.getWordRangeAtPosition(selection.active)?.end;
  const before = end && document.lineAt(end).text.slice(0, end.character);
  return /\w+(\.\w+|\[[^\]]*\])*$/.exec(before ?? "")?.[0];
}

async function ask(command: string, args: object): Promise<void> {
  await vscode.debug.activeDebugSession?.customRequest(command, args);
}
