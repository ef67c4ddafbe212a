import { execFile } from "node:child_process";
import * as path from "node:path";
import * as vscode from "vscode";
import { findCantrip, folderFor } from "./cantrip";
import type { LanguageServer } from "./language_server";
import { readReport, type TestResult } from "./test_report";

const testFiles = "**/*_test.{lua,p8}";
const debuggable = new vscode.TestTag("debuggable");

/**
 * Fills the Testing view, with an item for each test file and one beneath it for each test. A test
 * whose name is computed appears once its file has been run.
 */
export function registerTests(server: LanguageServer): vscode.Disposable[] {
  const controller = vscode.tests.createTestController("cantrip", "cantrip");

  async function discover(uri: vscode.Uri): Promise<void> {
    const file =
      controller.items.get(uri.toString()) ??
      controller.createTestItem(uri.toString(), vscode.workspace.asRelativePath(uri), uri);
    file.tags = uri.path.endsWith(".lua") ? [debuggable] : [];
    controller.items.add(file);
    const tests = (await server.programOf(uri))?.tests ?? [];
    file.children.replace(
      [...new Map(tests.map((test) => [test.name, test.range]))].map(([name, { start, end }]) => {
        const test = testOf(controller, file, name);
        test.range = new vscode.Range(start.line, start.character, end.line, end.character);
        return test;
      }),
    );
  }

  async function discoverAll(): Promise<void> {
    await Promise.all((await vscode.workspace.findFiles(testFiles)).map(discover));
  }

  function chosen({ include, exclude }: vscode.TestRunRequest): vscode.TestItem[] {
    const items = include ?? [...controller.items].map(([, item]) => item);
    return items.filter((item) => !exclude?.includes(item));
  }

  controller.refreshHandler = controller.resolveHandler = discoverAll;
  controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, async (request, cancel) => {
    const run = controller.createTestRun(request);
    const command = await findCantrip();
    for (const item of chosen(request)) {
      if (command && !cancel.isCancellationRequested) await runItem(controller, run, command, item);
    }
    run.end();
  });
  controller.createRunProfile(
    "Debug",
    vscode.TestRunProfileKind.Debug,
    (request) => debugItem(chosen(request)[0]),
    true,
    debuggable,
  );

  const watcher = vscode.workspace.createFileSystemWatcher(testFiles);
  watcher.onDidCreate(discover);
  watcher.onDidChange(discover);
  watcher.onDidDelete((uri) => controller.items.delete(uri.toString()));
  void discoverAll();
  return [controller, watcher, server.onDidRestart(discoverAll)];
}

function testOf(
  controller: vscode.TestController,
  file: vscode.TestItem,
  name: string,
): vscode.TestItem {
  // An id may not be empty.
  const test =
    file.children.get(`:${name}`) ?? controller.createTestItem(`:${name}`, name, file.uri);
  test.tags = file.tags;
  file.children.add(test);
  return test;
}

async function runItem(
  controller: vscode.TestController,
  run: vscode.TestRun,
  command: string,
  item: vscode.TestItem,
): Promise<void> {
  const file = item.parent ?? item;
  if (!file.uri) return;
  const cwd = folderFor(file.uri);
  const name = path.relative(cwd, file.uri.fsPath).replaceAll(path.sep, "/");
  const filter = item.parent ? [`--filter=${name}: ${item.label}`] : [];
  if (item.parent) run.started(item);
  else file.children.forEach((test) => run.started(test));

  const [report, errors] = await new Promise<string[]>((resolve) => {
    const args = ["test", "--tap", ...filter, `./${name}`];
    const child = execFile(command, args, { cwd, maxBuffer: Infinity }, (_, ...texts) =>
      resolve(texts),
    );
    run.token.onCancellationRequested(() => child.kill());
  });
  if (run.token.isCancellationRequested) return;

  const results = readReport(report, name);
  // A file that does not load is reported as one failed test.
  if (results.length === 0 || (results[0].name === "loads" && !file.children.get(":loads"))) {
    if (results[0]?.outcome !== "passed")
      return run.errored(item, messageOf(results[0]?.message ?? errors, cwd));
  }
  // The filter also lets in any test whose name begins with this one's.
  for (const result of results.filter((result) => !item.parent || result.name === item.label)) {
    record(run, testOf(controller, file, result.name), result, cwd);
  }
}

function record(run: vscode.TestRun, test: vscode.TestItem, result: TestResult, cwd: string): void {
  if (result.output) run.appendOutput(result.output.replaceAll("\n", "\r\n"), undefined, test);
  if (result.outcome === "failed") run.failed(test, messageOf(result.message, cwd));
  else run[result.outcome](test);
}

/** Makes a message of an error, at the file and line with which that begins. */
function messageOf(error: string, cwd: string): vscode.TestMessage {
  const [place = "", file, line] = /^(.+?):([1-9]\d*): /.exec(error) ?? [];
  const message = new vscode.TestMessage(error.slice(place.length).trimEnd());
  if (place) {
    const uri = vscode.Uri.file(path.resolve(cwd, file));
    message.location = new vscode.Location(uri, new vscode.Position(Number(line) - 1, 0));
  }
  return message;
}

/** Debugs a test, or the first of a file's tests that fails. */
async function debugItem(item: vscode.TestItem | undefined): Promise<void> {
  if (!item?.uri) return;
  await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(item.uri), {
    type: "cantrip",
    request: "launch",
    name: item.label,
    program: item.uri.fsPath,
    test: item.parent ? item.label : "",
    headless: true,
  });
}
