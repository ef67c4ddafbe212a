import { byId, make } from "../shared/dom.ts";
import { attempt } from "./messages.ts";
import { type Place, type Row, type Stop, type Workbench, withoutFolder } from "./workbench.ts";

const lineKinds = ["typed", "result", "note", "error"];

/** The debugger and the prompt. Each of its buttons enters a line at the prompt. */
export class DebugPane {
  onPlace: (place: Place) => void = () => {};

  readonly #bench: Workbench;
  readonly #beforeUse: () => void;
  readonly #input = byId<HTMLInputElement>("prompt-line");
  readonly #history: string[] = [];
  #recalled = 0;

  constructor(bench: Workbench, beforeUse: () => void) {
    this.#bench = bench;
    this.#beforeUse = beforeUse;
    for (const button of document.querySelectorAll<HTMLElement>("[data-line]")) {
      button.onclick = () => this.enter(button.dataset.line ?? "");
    }
    const timeline = byId<HTMLInputElement>("timeline");
    timeline.oninput = () => bench.call("seek", { step: timeline.valueAsNumber });
    this.#input.onkeydown = (event) => this.#press(event);
    this.show(null);
  }

  enter(line: string): void {
    void attempt(() => {
      this.#beforeUse();
      this.#bench.call("enter_line", { line });
    });
  }

  focus(): void {
    this.#input.focus();
  }

  show(stop: Stop | null): void {
    byId("debugger").classList.toggle("stopped", stop !== null);
    byId("why").textContent = withoutFolder(stop?.why ?? "The game is playing. Stop it, or click a line's number to set a breakpoint.");
    byId<HTMLInputElement>("timeline").disabled = stop === null;
    if (!stop) return;
    const [min, value, max] = stop.history.map(String);
    Object.assign(byId("timeline"), { min, max, value, title: `frame ${stop.frame}` });

    const outline = byId("outline");
    const buttons = (): HTMLElement[] => [...outline.querySelectorAll<HTMLElement>(".row > :first-child")];
    const focused = buttons().findIndex((button) => button.parentElement?.contains(document.activeElement));
    outline.replaceChildren(...stop.rows.map((row, index) => this.#makeRow(row, index)));
    buttons()[focused]?.focus();

    const transcript = byId("transcript");
    transcript.replaceChildren(...stop.transcript.slice(-200).map(({ kind, text }) => make("div", { className: lineKinds[kind] }, text)));
    transcript.scrollTop = transcript.scrollHeight;
  }

  #makeRow({ depth, label, value, about, isChosen, isVariable, isOpen }: Row, row: number): HTMLElement {
    const choose = (write?: "last" | "next") => (): void => {
      const { line, place } = this.#bench.call("choose_row", { row, write });
      if (place) this.onPlace(place);
      if (line === undefined) return this.show(this.#bench.call("describe_stop", {}));
      this.#input.value = line;
      this.focus();
    };
    const main = make("button", { title: about, onclick: choose(), ariaExpanded: isOpen === null ? null : String(isOpen) }, label, " ", make("span", {}, value));
    main.style.paddingLeft = `${0.3 + depth * 0.8}em`;
    const finder = (mark: string, title: string, write: "last" | "next"): HTMLElement =>
      make("button", { title, ariaLabel: title, onclick: choose(write) }, mark);
    const finders = isVariable ? [finder("◂", `Who changed ${label}?`, "last"), finder("▸", `Go on until ${label} is changed`, "next")] : [];
    return make("div", { className: `row${depth === 0 ? " heading" : ""}${isChosen ? " chosen" : ""}` }, main, ...finders);
  }

  #press(event: KeyboardEvent): void {
    const input = this.#input;
    if (event.key === "Enter") {
      if (input.value.trim()) this.#history.push(input.value);
      this.#recalled = this.#history.length;
      this.enter(input.value);
      input.value = "";
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      this.#recalled = Math.min(Math.max(this.#recalled + (event.key === "ArrowUp" ? -1 : 1), 0), this.#history.length);
      input.value = this.#history[this.#recalled] ?? "";
    } else if (event.key === "Tab" && !event.shiftKey && input.value) {
      void attempt(() => (input.value = this.#bench.call("enter_line", { line: input.value, completes: true })));
    } else {
      return;
    }
    event.preventDefault();
  }
}
