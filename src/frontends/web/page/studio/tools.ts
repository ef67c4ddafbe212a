// The buttons that check, test, download and share the project.
import { byId, download, make } from "../shared/dom.ts";
import { attempt, tell } from "./messages.ts";
import type { OpenProject } from "./open_project.ts";
import { stemOf } from "./projects.ts";
import { makeLink, zip } from "./share_link.ts";
import type { SidePane } from "./side_pane.ts";
import { type Workbench, projectFolder } from "./workbench.ts";

export function cartsOf(bench: Workbench): string[] {
  return Object.keys(bench.call("stamps", { folder: projectFolder })).filter((path) => /\.p8(\.png|\.rom)?$/i.test(path));
}

// The commands' advice about their arguments is of no use in a page.
function forPage(report: string): string {
  return report.replaceAll("/exports/", "").replace(/; to bundle it, .*| \(--json .*\)/g, "");
}

/** `project` gives the open project, once its files are up to date. */
export function connectTools(bench: Workbench, side: SidePane, project: () => OpenProject): void {
  // The page stands still during the work, so it must first show that it is busy.
  const connect = (button: HTMLElement, work: (open: OpenProject) => unknown): void => {
    button.onclick = async () => {
      button.ariaBusy = "true";
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      await attempt(() => work(project()));
      button.ariaBusy = null;
    };
  };
  const report = (text: string, ...more: Node[]): void => {
    side.clearOutput();
    side.print(text, ...more);
    side.show("output");
  };

  connect(byId("check"), () => report(forPage(bench.call("check", {}))));

  const runTests = (update: boolean): void => {
    const { count, failures, text } = bench.call("run_tests", { update });
    const buttons = failures.map((test) =>
      make("button", { onclick: () => attempt(() => bench.call("debug_test", test)) }, `Debug “${test.name}”`));
    if (text.includes("--update")) buttons.push(make("button", { onclick: () => attempt(() => runTests(true)) }, "Accept the new pictures"));
    report(count > 0 ? text : "There are no tests yet. Add a file whose name ends in _test.lua.", ...buttons);
  };
  connect(byId("test"), () => runTests(false));

  const dialog = byId<HTMLDialogElement>("share");
  byId("open-share").onclick = () => {
    byId("share-report").textContent = "";
    byId("link").hidden = true;
    dialog.showModal();
  };
  for (const button of dialog.querySelectorAll<HTMLElement>("[data-form]")) {
    connect(button, ({ cart }) => {
      const name = stemOf(cart) + button.dataset.form;
      const path = `/exports/${name}`;
      const others = cartsOf(bench).filter((each) => each !== projectFolder + cart);
      const warnings = forPage(bench.call("export_game", { path, others, minify: "minify" in button.dataset }));
      byId("share-report").textContent = [...new Set(warnings.split("\n"))].join("\n");
      download(name, bench.read(path));
    });
  }
  connect(byId("download-zip"), ({ cart }) => download(`${stemOf(cart)}.zip`, zip(bench.readFolder(projectFolder))));
  connect(byId("make-link"), async ({ name, cart }) => {
    const field = byId<HTMLInputElement>("link");
    field.value = makeLink({ name, cart, files: bench.readFolder(projectFolder) });
    field.hidden = false;
    field.select();
    const reach = location.protocol === "file:" ? " This page is a file, so the link opens only on this computer." : "";
    const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    byId("share-report").textContent = `${isCopied ? "Copied" : "Copy this link"}. It holds the whole project, in ${field.value.length} characters.${reach}`;
  });
  byId("about").onclick = () => tell(byId("licences").textContent.trim());
}
