import { byId, make, messageOf } from "../shared/dom.ts";
import { type Files, onDrop, readPicked } from "../shared/files.ts";
import { screenSize } from "../shared/screen.ts";
import type { Game } from "./game.ts";
import { notify } from "./messages.ts";
import { clearPins } from "./page_interface.ts";

/**
 * The page that takes any cart: from its shelf, by drag and drop, or from a file picker. A game is one
 * step on from the list in the browser's history.
 */
export class Library {
  readonly #game: Game;
  #hasGame = false;
  #lastChoice: HTMLElement | null = null;

  constructor(game: Game) {
    this.#game = game;
    const picker = byId<HTMLInputElement>("picker");
    picker.onchange = async () => {
      await this.#take(readPicked(picker.files));
      picker.value = "";
    };
    byId("choose").onclick = () => picker.click();
    onDrop((files) => void this.#take(files));

    byId("back").hidden = false;
    byId("back").onclick = () => history.back();
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.repeat && game.scene) history.back();
    });
    addEventListener("popstate", () => (history.state && this.#hasGame ? game.comeBack() : this.#showList()));
    // A page that is reloaded during a game begins at the list.
    history.replaceState(null, "");
  }

  show(files: Files, paths: string[]): void {
    for (const path of paths) {
      this.#game.open(files, path);
      const label = make("canvas", { width: screenSize, height: screenSize });
      label.getContext("2d")?.drawImage(this.#game.canvas, 0, 0);
      const choice = make("button", {}, label, this.#game.title);
      choice.onclick = () => {
        this.#lastChoice = choice;
        this.#open(files, path);
        this.#game.start();
      };
      byId("shelf").append(choice);
    }
    this.#showList();
  }

  #showList(): void {
    this.#game.leave();
    document.body.dataset.scene = "library";
    document.title = "cantrip";
    (this.#lastChoice ?? byId("choose")).focus({ preventScroll: !this.#lastChoice });
  }

  #open(files: Files, path?: string): void {
    this.#game.open(files, path);
    this.#hasGame = true;
    clearPins();
    notify("");
    byId("first").hidden = true;
    if (!history.state) history.pushState("game", "");
  }

  // Each drop is a game by itself, which sees no file of the shelf's or of an earlier drop.
  async #take(reading: Promise<Files>, path?: string): Promise<void> {
    try {
      const files = await reading;
      this.#open(files, path);
      this.#offerOtherCarts(files);
    } catch (error) {
      notify(messageOf(error));
    }
  }

  // Which cart comes first is a guess, so the player can correct it.
  #offerOtherCarts(files: Files): void {
    const first = this.#game.path;
    const paths = Object.keys(files).filter((path) => path === first || /\.p8(\.png|\.rom)?$/i.test(path)).sort();
    const list = byId<HTMLSelectElement>("first");
    list.replaceChildren(...paths.map((path) => new Option(path, path, false, path === first)));
    list.onchange = () => void this.#take(Promise.resolve(files), list.value);
    list.hidden = paths.length < 2;
  }
}
