import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** Shows the stopped cart's screen beside its variables. A click goes to the call that drew a pixel. */
export function registerScreen(memory: vscode.Memento): vscode.Disposable[] {
  let view: vscode.WebviewView | undefined;
  let stopped: vscode.DebugSession | undefined;

  async function show(): Promise<void> {
    const session = stopped;
    // VS Code begins with the view collapsed, where nobody would notice it.
    if (session && !memory.get("hasShownScreen")) {
      await memory.update("hasShownScreen", true);
      await vscode.commands.executeCommand("cantrip.screen.focus", { preserveFocus: true });
    }
    if (!view?.visible) return;
    if (!session) return void view.webview.postMessage({});
    // The request fails if the run has ended meanwhile, and then there is nothing to show.
    const screen = await session.customRequest("cantrip/screen").then(undefined, () => undefined);
    if (!screen || session !== stopped) return;
    view.description = `frame ${screen.frame}`;
    await view.webview.postMessage(screen);
  }

  return [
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
    vscode.debug.registerDebugAdapterTrackerFactory("cantrip", {
      createDebugAdapterTracker: (session) => ({
        onDidSendMessage({ event, command }: { event?: string; command?: string }) {
          if (event === "stopped") stopped = session;
          else if (event === "continued" || /^(continue|reverseContinue)$/.test(command ?? ""))
            stopped = undefined;
          else if (event !== "invalidated" && command !== "writeMemory") return;
          void show();
        },
      }),
    }),
  ];
}

function page(nonce: string): string {
  return `<!doctype html>
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
    <style nonce="${nonce}">
      body { padding: 0 }
      img { display: block; margin: auto; width: 100vmin; image-rendering: pixelated; cursor: crosshair }
      img.stale { opacity: 0.4; cursor: default }
    </style>
    <img alt="The screen is shown when the cart stops." class="stale">
    <script nonce="${nonce}">
      const editor = acquireVsCodeApi();
      const image = document.querySelector("img");
      function pixelOf(event) {
        const scale = (offset) => Math.min(127, Math.max(0, Math.floor(offset * 128 / image.width)));
        return { x: scale(event.offsetX), y: scale(event.offsetY) };
      }
      image.onclick = (event) => editor.postMessage(pixelOf(event));
      image.onmousemove = (event) => { image.title = Object.values(pixelOf(event)).join(", "); };
      onmessage = ({ data }) => {
        image.classList.toggle("stale", !data.png);
        if (data.png) image.src = "data:image/png;base64," + data.png;
      };
      editor.postMessage("ready");
    </script>`;
}
