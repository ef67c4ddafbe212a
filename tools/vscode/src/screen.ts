import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** Shows the stopped cart's screen beside its code. A click goes to the call that drew a pixel. */
export function registerScreen(): vscode.Disposable[] {
  let view: vscode.WebviewView | undefined;
  let stopped: vscode.DebugSession | undefined;

  async function show(): Promise<void> {
    if (!view?.visible) return;
    const session = stopped;
    // The request fails if the run has ended meanwhile, and then there is nothing to show.
    const screen = await session?.customRequest("cantrip/screen").then(undefined, () => undefined);
    if (session === stopped) await view?.webview.postMessage(screen ?? {});
  }

  function follow(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    let hasStopped = false;
    return {
      onDidSendMessage({ event, command }: { event?: string; command?: string }) {
        const name = event ?? command ?? "";
        if (name === "stopped") {
          if (!hasStopped)
            void vscode.commands.executeCommand("cantrip.screen.focus", { preserveFocus: true });
          hasStopped = true;
          stopped = session;
        } else if (["continue", "reverseContinue", "continued", "terminated"].includes(name)) {
          stopped = undefined;
        } else if (name !== "invalidated" && name !== "writeMemory") {
          return;
        }
        void show();
      },
    };
  }

  return [
    vscode.debug.registerDebugAdapterTrackerFactory("cantrip", {
      createDebugAdapterTracker: follow,
    }),
    vscode.window.registerWebviewViewProvider("cantrip.screen", {
      resolveWebviewView(resolved) {
        view = resolved;
        view.onDidDispose(() => (view = undefined));
        view.webview.options = { enableScripts: true };
        view.webview.html = page(randomUUID());
        view.webview.onDidReceiveMessage((pixel: { x: number; y: number } | "ready") =>
          pixel === "ready" ? show() : stopped?.customRequest("cantrip/findPixel", pixel),
        );
      },
    }),
  ];
}

/** One pixel is hard to hit at this size, so a magnifier under the screen follows the pointer. */
function page(nonce: string): string {
  return `<!doctype html>
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
    <style nonce="${nonce}">
      body { padding: 0; text-align: center }
      img, canvas { image-rendering: pixelated }
      img { width: max(128px, round(down, 100vmin, 128px)); cursor: crosshair }
      img.stale { opacity: 0.4; transition: opacity 0s 0.3s; cursor: default }
      figure { visibility: hidden; margin: 0 }
      img:not(.stale):hover ~ figure { visibility: visible }
    </style>
    <img alt="The screen is shown when the cart stops." class="stale">
    <p></p>
    <figure><canvas width="132" height="132"></canvas><figcaption></figcaption></figure>
    <script nonce="${nonce}">
      const editor = acquireVsCodeApi();
      const [image, frame, caption, canvas] =
        ["img", "p", "figcaption", "canvas"].map((name) => document.querySelector(name));
      let pixel = { x: 0, y: 0 };
      function magnify() {
        const pen = canvas.getContext("2d");
        pen.reset();
        pen.imageSmoothingEnabled = false;
        pen.drawImage(image, (5 - pixel.x) * 12, (5 - pixel.y) * 12, 128 * 12, 128 * 12);
        pen.strokeRect(58.5, 58.5, 15, 15);
        pen.strokeStyle = "white";
        pen.strokeRect(59.5, 59.5, 13, 13);
        caption.textContent = "Click to see what drew " + pixel.x + "," + pixel.y;
      }
      image.onload = magnify;
      image.onpointermove = image.onpointerdown = ({ offsetX, offsetY }) => {
        const scale = (offset) => Math.min(127, Math.max(0, Math.floor(offset * 128 / image.width)));
        pixel = { x: scale(offsetX), y: scale(offsetY) };
        magnify();
      };
      image.onclick = () => editor.postMessage(pixel);
      onmessage = ({ data }) => {
        image.classList.toggle("stale", !data.png);
        if (!data.png) return;
        image.src = "data:image/png;base64," + data.png;
        frame.textContent = "Frame " + data.frame;
      };
      editor.postMessage("ready");
    </script>`;
}
