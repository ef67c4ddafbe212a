// The script of cantrip's own page, for one game or for a library.
import { byId, messageOf } from "../shared/dom.ts";
import { keepFitted } from "../shared/screen.ts";
import { type Bundle, filesOf } from "./bundle.ts";
import { showError, showRefusal } from "./error_panel.ts";
import { Game, type Scene } from "./game.ts";
import { Library } from "./library.ts";
import { dismissMessages, notify, showProblem } from "./messages.ts";
import { connectTouchControls } from "./touch_controls.ts";

const game = new Game(byId("screen"), { showScene, setTitle, notify, showProblem, isForPage: () => false });

function setTitle(title: string): void {
  document.title = byId("title").textContent = title;
}

function showScene(scene: Scene): void {
  if (scene === "label" || document.body.dataset.scene === "library") setTitle(game.title);
  document.body.dataset.scene = scene;
  if (scene === "ended") byId("restart").focus({ preventScroll: true });
  if (scene !== "error") return;
  showError(byId("error"), game);
  // A key that was meant for the game must not dismiss the error, so no button has the focus.
  byId("message").focus({ preventScroll: true });
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
}

function toggleMute(): void {
  game.isMuted = !game.isMuted;
  byId("mute").ariaPressed = String(game.isMuted);
}

function takeShortcut(event: KeyboardEvent): void {
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
  const isOnControl = event.target instanceof Element && event.target.matches("select, nav button:focus-visible");
  const starts = isPlain && !isOnControl && /^(Enter|Space|Key.|Arrow.*)$/.test(event.code);
  if (event.altKey && event.code === "Enter") toggleFullScreen();
  else if (event.ctrlKey && !event.altKey && event.code === "KeyM") toggleMute();
  else if (game.scene === "label" && starts) game.start();
  else return;
  event.preventDefault();
}

async function main(): Promise<void> {
  await game.load(byId("module").textContent);
  byId("start").onclick = byId("restart").onclick = () => game.start();
  byId("mute").onclick = toggleMute;
  byId("full").hidden = !document.fullscreenEnabled;
  byId("full").onclick = toggleFullScreen;
  byId("messages").onclick = dismissMessages;
  addEventListener("keydown", takeShortcut, { capture: true });
  connectTouchControls(game);

  const bundle: Bundle = JSON.parse(byId("bundle").textContent);
  if (document.body.dataset.page === "library") {
    new Library(game).show(filesOf(bundle), bundle.carts);
    return;
  }
  // The browser would leave the game to show a file that is dropped on it.
  for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
  game.open(filesOf(bundle), bundle.carts[0]);
}

keepFitted(byId("frame"), byId("space"));
main().catch((error: unknown) => {
  showRefusal(byId("error"), `This browser cannot run the game: ${messageOf(error)}`);
  document.body.dataset.scene = "error";
});
