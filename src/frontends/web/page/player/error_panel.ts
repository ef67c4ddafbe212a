import { download, make } from "../shared/dom.ts";
import type { Game } from "./game.ts";

function shellWord(word: string): string {
  return /^\w[\w.-]*$/.test(word) ? word : `'./${word.replaceAll("'", "'\\''")}'`;
}

function heading(message: string): HTMLElement[] {
  return [make("h2", {}, "The game stopped"), make("pre", { id: "message", role: "alert", tabIndex: 0 }, message)];
}

export function showRefusal(panel: HTMLElement, message: string): void {
  panel.replaceChildren(...heading(message));
}

/** Shows a game's error and, if it had started, how to make that happen again. */
export function showError(panel: HTMLElement, game: Game): void {
  const actions = make("div", {}, make("button", { id: "again", className: "action", onclick: () => game.start() }, "Play again"));
  panel.replaceChildren(...heading(game.error), actions);
  const report = game.crashReport();
  if (!report) return;

  const cart = game.path.replace(/.*\//, "");
  const name = `${cart.replace(/\..*/, "")}-crash.input`;
  const onclick = (): void => download(name, new TextEncoder().encode(report));
  actions.prepend(make("button", { id: "report", className: "action", onclick }, "Download a report"));
  const command = make("code", { id: "command" }, `cantrip run ${shellWord(cart)} --input ${shellWord(name)}`);
  actions.before(make("p", {}, "A report holds your presses, saves and pasted text. With it, the game's maker can see what you saw: ", command));
}
