// The script that `export --template` puts in the maker's own page. As PICO-8's does, it starts the game
// at once on the page's canvas, and leaves the layout and any buttons to the page.
import { make, messageOf } from "../shared/dom.ts";
import { screenSize } from "../shared/screen.ts";
import { type Bundle, filesOf } from "./bundle.ts";
import { showError, showRefusal } from "./error_panel.ts";
import { Game, type Scene } from "./game.ts";

// ../build.ts passes these in.
declare const packedModule: string;
declare const exported: Bundle;

const globals = globalThis as { Module?: { canvas?: HTMLCanvasElement }; pico8_state?: object };
const ownScript = document.currentScript;
const dialog = make("dialog");
dialog.style.cssText = "max-width: min(90vw, 720px); overflow-wrap: anywhere";

function openDialog(): void {
  dialog.querySelector("pre")?.setAttribute("style", "max-height: 30vh; overflow: auto; white-space: pre-wrap");
  document.body.append(dialog);
  dialog.showModal();
}

function tell(message: string): void {
  dialog.replaceChildren(make("p", {}, message), make("button", { onclick: () => dialog.close() }, "Close"));
  openDialog();
}

function findCanvas(): HTMLCanvasElement {
  let canvas = globals.Module?.canvas ?? document.querySelector<HTMLCanvasElement>("canvas#canvas");
  if (!canvas) {
    canvas = make("canvas", { id: "canvas" });
    if (ownScript && document.body.contains(ownScript)) ownScript.before(canvas);
    else document.body.append(canvas);
  }
  canvas.width = canvas.height = screenSize;
  // These have no specificity and come first, so that the page's own rules win.
  canvas.classList.add("cantrip");
  document.head.prepend(make("style", {}, ":where(.cantrip) { width: 512px; max-width: 100%; image-rendering: pixelated; touch-action: none }"));
  return canvas;
}

// The page may have fields, links and buttons of its own.
function isForPage({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  const isTyping = target.isContentEditable || target.matches("input, textarea, select, dialog, dialog *");
  return isTyping || key === "Tab" || (target.matches("a, button:focus-visible") && (key === "Enter" || key === " "));
}

// Unverified: the manual has none of these, but PICO-8's own template uses them for its buttons.
function addPageCalls(game: Game): void {
  const isPlaying = (): boolean => game.scene === "playing";
  const togglePaused = (): void => [true, false].forEach((down) => game.setButton("pause", down));
  Object.assign((globals.Module ??= {}), {
    canvas: game.canvas,
    // A page may call this from a setter on a pin, which is in the middle of a step.
    pico8Reset: () => queueMicrotask(() => game.start()),
    pico8TogglePaused: togglePaused,
    pico8SetPaused: (paused: unknown) => isPlaying() && game.isPaused !== Boolean(paused) && togglePaused(),
    pico8ToggleSound: () => (game.isMuted = !game.isMuted),
  });
  Object.defineProperties((globals.pico8_state ??= {}), {
    frame_number: { get: () => (isPlaying() ? game.frame : 0) },
    is_paused: { get: () => Number(isPlaying() && game.isPaused) },
    sound_volume: { get: () => (game.isMuted ? 0 : 256) },
  });
}

async function main(): Promise<void> {
  if (document.readyState === "loading") await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  let problemTimer = 0;
  const game: Game = new Game(findCanvas(), {
    showScene(scene: Scene) {
      dialog.close();
      if (scene !== "error") return;
      showError(dialog, game);
      openDialog();
    },
    setTitle: (title) => (document.title = title),
    notify: tell,
    showProblem(message) {
      // The game may yet find the cart under another name.
      clearTimeout(problemTimer);
      if (message) problemTimer = window.setTimeout(() => game.scene !== "error" && tell(`This game is not complete. ${message}`), 400);
    },
    isForPage,
  });
  await game.load(packedModule);
  addPageCalls(game);
  const startAgain = (): void => void (game.scene !== "playing" && game.start());
  game.canvas.addEventListener("pointerdown", startAgain);
  addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && !event.defaultPrevented && !isForPage(event) && startAgain());
  game.open(filesOf(exported), exported.carts[0]);
  game.start();
}

main().catch((error: unknown) => {
  showRefusal(dialog, `This browser cannot run the game: ${messageOf(error)}`);
  openDialog();
});
