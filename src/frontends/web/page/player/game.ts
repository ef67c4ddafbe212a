import { Controllers } from "../shared/controllers.ts";
import { messageOf } from "../shared/dom.ts";
import type { Files } from "../shared/files.ts";
import { connectKeyboard } from "../shared/keyboard.ts";
import { type Imports, Module } from "../shared/module.ts";
import { connectPointer, paint } from "../shared/screen.ts";
import { Speaker } from "../shared/speaker.ts";
import { connectPageInterface } from "./page_interface.ts";
import { Saves } from "./saves.ts";

/** These are in the order of console::Button and of console::Phase. */
export const buttons = ["left", "right", "up", "down", "o", "x", "pause"] as const;
const phases = ["running", "paused", "finished", "stopped", "shut_down", "failed"] as const;

export type Button = (typeof buttons)[number];
export type Scene = "label" | "playing" | "ended" | "error";

/** What is around the game's screen. */
export interface Surroundings {
  showScene(scene: Scene): void;
  setTitle(title: string): void;
  /** A notice is shown for a while, and a problem until another replaces it. */
  notify(message: string): void;
  showProblem(message: string): void;
  isForPage(event: KeyboardEvent): boolean;
}

/** Takes a cart from its label, through play, to its end. ../../player/module.cpp is the other side. */
export class Game {
  readonly canvas: HTMLCanvasElement;
  readonly #page: Surroundings;
  readonly #module = new Module();
  readonly #controllers = new Controllers(this.#module);
  readonly #speaker = new Speaker(this.#module);
  #scene: Scene = "label";
  #isAway = false;
  #isMuted = false;
  #error = "";

  constructor(canvas: HTMLCanvasElement, page: Surroundings) {
    this.canvas = canvas;
    this.#page = page;
  }

  async load(packedModule: string): Promise<void> {
    const module = this.#module;
    await module.load(packedModule, { ...this.#hostCalls(), ...connectPageInterface(module) });
    connectPointer(module, this.canvas);
    const isPlaying = (): boolean => this.scene === "playing";
    connectKeyboard(module, window, (event) => !isPlaying() || event.defaultPrevented || this.#page.isForPage(event), true);
    addEventListener("paste", (event) => {
      const isForField = event.target instanceof Element && event.target.matches("input, textarea, [contenteditable] *, [contenteditable]");
      if (isPlaying() && !isForField) module.call("paste", event.clipboardData?.getData("text") ?? "");
    });
    document.addEventListener("visibilitychange", () => this.#rest());
    addEventListener("pagehide", () => this.#rest());
    requestAnimationFrame(this.#refresh);
  }

  /** There is no scene while the page shows something else, and the game then stands still. */
  get scene(): Scene | null {
    return this.#isAway ? null : this.#scene;
  }

  get path(): string {
    return this.#module.askText("cart_path");
  }

  get title(): string {
    return this.#module.askText("title");
  }

  get error(): string {
    return this.#error;
  }

  /** This and `frame` may be read only during play. */
  get isPaused(): boolean {
    return phases[this.#module.call("phase")] === "paused";
  }

  get frame(): number {
    return this.#module.call("frame");
  }

  get isMuted(): boolean {
    return this.#isMuted;
  }

  set isMuted(isMuted: boolean) {
    this.#module.call("mute", (this.#isMuted = isMuted));
  }

  /**
   * Shows the label of a game's cart at `path`, or of the one that it seems to start with. If that
   * cannot be played this throws the reason, and the game in play goes on.
   */
  open(files: Files, path = ""): void {
    this.#module.call("clear_files");
    for (const [name, bytes] of Object.entries(files)) this.#module.call("add_file", name, bytes);
    const refusal = this.#module.askText("open_cart", path);
    if (refusal) throw new Error(refusal);
    this.#showLabel();
  }

  /** Powers on, or does so again. */
  start(): void {
    const now = new Date();
    const [seed] = crypto.getRandomValues(new Int32Array(1));
    this.#showLabel();
    const refusal = this.#module.askText("start", seed, Math.floor(now.getTime() / 1000), now.getTimezoneOffset() * -60, location.hostname);
    if (refusal) this.#fail(refusal);
    else this.#enter("playing");
  }

  leave(): void {
    this.#isAway = true;
    this.#rest();
  }

  comeBack(): void {
    this.#enter(this.#scene);
  }

  setButton(button: Button, down: boolean): void {
    this.#module.call("set_touch_button", buttons.indexOf(button), down);
  }

  /** Returns the run as an input script that ends with its error and its picture, or nothing if it never began. */
  crashReport(): string {
    const script = this.#module.askText("crash_report");
    const ending = [...this.#error.split("\n"), `the last picture: ${this.canvas.toDataURL()}`];
    return script && script + ending.map((line) => `# ${line.replaceAll("\r", "")}\n`).join("");
  }

  #hostCalls(): Imports {
    const module = this.#module;
    const saves = new Saves((message) => this.#page.notify(message));
    return {
      print: (text, size) => console.log(module.text(text, size).replace(/\n$/, "")),
      warn: (text, size) => console.warn(module.text(text, size)),
      copy: (text, size) => void navigator.clipboard?.writeText(module.text(text, size)).catch(() => {}),
      set_title: (text, size) => this.#page.setTitle(module.text(text, size)),
      show_problem: (text, size) => this.#page.showProblem(module.text(text, size)),
      read(name, nameSize, address, room) {
        const bytes = saves.read(module.text(name, nameSize));
        if (!bytes || bytes.length > room) return -1;
        module.bytes(address, room).set(bytes);
        return bytes.length;
      },
      write: (name, nameSize, address, size) => saves.write(module.text(name, nameSize), module.bytes(address, size).slice()),
    };
  }

  #rest(): void {
    this.#module.call("stop_clock");
    this.#module.call("flush_saves");
  }

  #showLabel(): void {
    this.#module.call("end_run");
    this.#page.showProblem("");
    paint(this.#module, this.canvas);
    this.#enter("label");
  }

  #fail(message: string): void {
    this.#error = message.trimEnd();
    this.#enter("error");
  }

  // The press that leaves one scene must not reach the next.
  #enter(scene: Scene): void {
    this.#scene = scene;
    this.#isAway = false;
    this.#module.call("stop_clock");
    this.#module.call("release_all");
    this.#module.call("take_buttons");
    this.#page.showScene(scene);
  }

  readonly #refresh = (time: number): void => {
    requestAnimationFrame(this.#refresh);
    if (document.hidden || this.#isAway) return;
    try {
      this.#controllers.poll();
      if (this.#scene !== "playing") this.#startFromButton();
      // Music goes on after a cart's code has ended.
      if (this.#scene === "playing" || this.#scene === "ended") this.#play(time);
    } catch (error) {
      if (this.#scene !== "error") this.#fail(`cantrip itself failed: ${messageOf(error)}`);
    }
  };

  // A player who is still pressing the game's buttons should get to see how it has ended.
  #startFromButton(): void {
    const held = this.#module.call("take_buttons");
    if (this.#scene === "label" ? held === 0 : (held & (1 << buttons.indexOf("pause"))) === 0) return;
    this.#speaker.wake();
    this.start();
  }

  #play(time: number): void {
    if (this.#module.call("take_steps", time) === 0) return;
    this.#speaker.feed();
    paint(this.#module, this.canvas);
    const phase = phases[this.#module.call("phase")];
    if (phase === "failed") this.#fail(this.#module.askText("error"));
    if (phase === "shut_down") this.#showLabel();
    if ((phase === "finished" || phase === "stopped") && this.#scene === "playing") this.#enter("ended");
  }
}
