import { Controllers } from "../shared/controllers.ts";
import { byId, download } from "../shared/dom.ts";
import { connectKeyboard } from "../shared/keyboard.ts";
import { connectPointer, keepFitted, paint } from "../shared/screen.ts";
import { Speaker } from "../shared/speaker.ts";
import { type Status, type Workbench, dataFolder, withoutFolder } from "./workbench.ts";

/** The console's screen, which shows the game or an art editor, and the buttons around it. */
export class Stage {
  readonly #bench: Workbench;
  readonly #canvas = byId<HTMLCanvasElement>("screen");
  readonly #tabs = [...byId("views").querySelectorAll("button")];
  readonly #controllers: Controllers;
  readonly #speaker: Speaker;
  #status: Status | null = null;

  /** `beforeUse` is called whenever the user turns to the stage. */
  constructor(bench: Workbench, beforeUse: () => void) {
    this.#bench = bench;
    this.#controllers = new Controllers(bench.module);
    this.#speaker = new Speaker(bench.module);
    keepFitted(this.#canvas, byId("space"));
    connectPointer(bench.module, this.#canvas);
    connectKeyboard(bench.module, this.#canvas, (event) => this.#isForPage(event));
    byId("stage").addEventListener("focusin", beforeUse);
    addEventListener("paste", (event) => {
      if (document.activeElement === this.#canvas) bench.call("paste", { text: event.clipboardData?.getData("text") ?? "" });
    });

    this.#tabs.forEach((tab, editor) => (tab.onclick = () => this.show(editor)));
    byId("restart").onclick = () => this.restart();
    for (const button of document.querySelectorAll<HTMLElement>("[data-action]")) this.#connectAction(button);
  }

  get hasFocus(): boolean {
    return document.activeElement === this.#canvas;
  }

  focus(): void {
    this.#canvas.focus();
  }

  show(editor: number): void {
    this.focus();
    this.#bench.call("show", { editor });
  }

  restart(): void {
    this.focus();
    this.#bench.call("restart", {});
  }

  /** Takes the steps that are due, and returns the status if there were any. */
  run(time: number): Status | null {
    this.#controllers.poll();
    const steps = this.#bench.module.call("take_steps", time);
    this.#speaker.feed();
    if (steps === 0) return null;
    paint(this.#bench.module, this.#canvas);
    const status = this.#bench.call("status", {});
    if (status.editor !== this.#status?.editor) {
      this.#tabs.forEach((tab, editor) => (tab.ariaPressed = String(editor === status.editor)));
      byId("stage").classList.toggle("art", status.editor > 0);
    }
    if (status.notice !== this.#status?.notice) {
      byId("notice").textContent = withoutFolder(status.notice);
      this.#offerCapture(status.notice);
    }
    if (status.isMuted !== this.#status?.isMuted) byId("mute").ariaPressed = String(status.isMuted);
    return (this.#status = status);
  }

  // Shift-Tab always leaves, so that the keyboard is never trapped here.
  #isForPage(event: KeyboardEvent): boolean {
    if (event.key === "Tab") return event.shiftKey || !this.#status?.readsKeyboard;
    return event.defaultPrevented || event.key === "F11" || event.key === "F12";
  }

  // Such a button acts for as long as it is held, by a pointer or by a key.
  #connectAction(button: HTMLElement): void {
    const set = (down: boolean): void => void this.#bench.call("hotkey", { name: button.dataset.action ?? "", down });
    const isPress = (event: KeyboardEvent): boolean => (event.key === " " || event.key === "Enter") && !event.repeat;
    button.onpointerdown = (event) => {
      event.preventDefault();
      this.focus();
      button.setPointerCapture(event.pointerId);
      set(true);
    };
    button.onkeydown = (event) => void (isPress(event) && set(true));
    button.onlostpointercapture = button.onkeyup = button.onblur = () => set(false);
    button.oncontextmenu = (event) => event.preventDefault();
  }

  // A screenshot or a GIF is written to a folder that only this page can see.
  #offerCapture(notice: string): void {
    const name = /^saved (.+\.(png|gif))$/.exec(notice)?.[1];
    if (name) download(name, this.#bench.read(`${dataFolder}captures/${name}`));
  }
}
