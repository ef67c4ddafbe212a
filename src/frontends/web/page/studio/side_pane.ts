import { byId, make } from "../shared/dom.ts";
import { type HelpEntry, type Place, projectFolder, withoutFolder } from "./workbench.ts";

export type Page = "tutorial" | "help" | "output" | "debugger";

const mostOutputLines = 500;

/** The pane beside the screen, and its pages of text. */
export class SidePane {
  onPlace: (place: Place) => void = () => {};

  readonly #tabs = [...byId("pages").querySelectorAll<HTMLElement>("[data-page]")];
  readonly #entries: HelpEntry[];
  #hasLeftTutorial = false;

  constructor(entries: HelpEntry[]) {
    this.#entries = entries.filter(({ help }) => help);
    for (const tab of this.#tabs) tab.onclick = () => this.show(tab.dataset.page as Page);
    byId("help-search").oninput = () => this.#listHelp();
    byId("clear-output").onclick = () => this.clearOutput();
    for (const block of byId("tutorial").querySelectorAll("pre:has(.language-lua)")) {
      const code = block.textContent;
      block.append(make("button", { className: "copy", onclick: () => navigator.clipboard.writeText(code) }, "Copy"));
    }
    this.show("help");
  }

  show(page: Page): void {
    this.#hasLeftTutorial = false;
    for (const tab of this.#tabs) {
      tab.ariaPressed = String(tab.dataset.page === page);
      byId(tab.dataset.page ?? "").hidden = tab.dataset.page !== page;
    }
    if (page === "help") this.#listHelp();
    if (page === "output") byId("output-lines").lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** Shows a page that the user has not asked for by name, and so may not know the way back from. */
  visit(page: Page): void {
    const wasReading = !byId("tutorial").hidden;
    this.show(page);
    this.#hasLeftTutorial = wasReading;
  }

  returnToTutorial(): void {
    if (this.#hasLeftTutorial) this.show("tutorial");
  }

  showHelp(word: string): void {
    byId<HTMLInputElement>("help-search").value = word;
    this.show("help");
  }

  clearOutput(): void {
    byId("output-lines").replaceChildren();
  }

  /** A line that starts with a file and a line's number leads there. */
  print(text: string, ...more: Node[]): void {
    const lines = withoutFolder(text).replace(/\n$/, "").split("\n").slice(-mostOutputLines).map((line) => {
      const [, space, name, file, number] = /^(\s*)(([^\s:][^:]*\.(?:lua|p8)):(\d+))/.exec(line) ?? [];
      if (!name) return make("div", {}, line);
      const onclick = (): void => this.onPlace({ file: projectFolder + file, line: Number(number) });
      return make("div", {}, space, make("button", { className: "link", onclick }, name), line.slice(space.length + name.length));
    });
    const output = byId("output-lines");
    output.append(...lines, ...more);
    while (output.childElementCount > mostOutputLines) output.firstElementChild?.remove();
    if (!byId("output").hidden) output.scrollTop = output.scrollHeight;
  }

  // A name that starts with what is typed comes before an entry that only mentions it.
  #listHelp(): void {
    const wanted = byId<HTMLInputElement>("help-search").value.trim().toLowerCase();
    const rank = ({ name, help }: HelpEntry): number =>
      [name === wanted, name.startsWith(wanted), `${name} ${help}`.toLowerCase().includes(wanted)].indexOf(true);
    const found = this.#entries.filter((entry) => rank(entry) >= 0).sort((a, b) => rank(a) - rank(b));
    const entries = found.map(({ forms, help, example }) =>
      make("article", {}, ...forms.map((form) => make("h3", {}, form)), make("p", {}, help), example && make("pre", {}, example)));
    byId("help-entries").replaceChildren(...(found.length > 0 ? entries : [make("p", {}, "No function has that in its name or its help.")]));
  }
}
