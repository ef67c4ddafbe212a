// Runs VS Code, as code-server on loopback, with the extension installed, and drives it in Chromium.
// CANTRIP names the program, VSIX the extension, and SCREENSHOTS a folder for pictures of the editor.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { chromium } from "playwright-core";

const PATIENCE = 120_000; // milliseconds; only a hang comes near it

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "debug.internalConsoleOptions": "neverOpen",
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function firstMatch(stream, pattern) {
  let text = "";
  return new Promise((found, failed) => {
    stream.on("data", (more) => pattern.test((text += more)) && found(pattern.exec(text)[0]));
    stream.on("end", () => failed(new Error(`no ${pattern} in: ${text}`)));
  });
}

export class Editor {
  home = realpathSync(mkdtempSync(join(tmpdir(), "cantrip-")));
  #processes = [];

  /** The game's windows open on an X server of the editor's own. */
  async start() {
    const display = await firstMatch(
      this.#spawn("Xvfb", ["-displayfd", "1", "-noreset", "-screen", "0", "512x512x24"]),
      /\d+(?=\n)/,
    );
    this.env = {
      PATH: process.env.PATH,
      HOME: this.home,
      DISPLAY: `:${display}`,
      SDL_AUDIODRIVER: "dummy",
      SDL_RENDER_DRIVER: "software",
      SDL_FRAMEBUFFER_ACCELERATION: "0",
      EXTENSIONS_GALLERY: "{}",
      PASSWORD: randomUUID(),
    };
    write(join(this.home, "data/User/settings.json"), JSON.stringify(SETTINGS));
    const machine = { "cantrip.path": resolve(process.env.CANTRIP) };
    write(join(this.home, "data/Machine/settings.json"), JSON.stringify(machine));
    write(join(this.home, "config.yaml"), "auth: password\nbind-addr: 127.0.0.1:0\n");
    const flags = ["telemetry", "update-check", "proxy", "workspace-trust"].map(
      (name) => `--disable-${name}`,
    );
    flags.push(
      "--config",
      join(this.home, "config.yaml"),
      "--user-data-dir",
      join(this.home, "data"),
    );
    flags.push("--extensions-dir", join(this.home, "extensions"));
    execFileSync("code-server", [...flags, "--install-extension", process.env.VSIX], {
      env: this.env,
    });
    this.url = await firstMatch(this.#spawn("code-server", flags), /http:\/\/127\.0\.0\.1:\d+\//);

    this.browser = await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1200, height: 600 } });
    this.page.setDefaultTimeout(PATIENCE);
    await this.page.goto(this.url);
    await this.page.fill("input[type=password]", this.env.PASSWORD);
    await Promise.all([
      this.page.waitForURL((url) => url.pathname !== "/login"),
      this.press("Enter"),
    ]);
  }

  #spawn(program, args) {
    const child = spawn(program, args, {
      env: this.env,
      stdio: ["ignore", "pipe", "ignore"],
      detached: true,
    });
    this.#processes.push(child);
    return child.stdout;
  }

  async stop() {
    await this.browser?.close();
    for (const child of this.#processes.reverse().filter(({ exitCode }) => exitCode === null)) {
      process.kill(-child.pid);
      await once(child, "exit");
    }
    rmSync(this.home, { recursive: true, maxRetries: 5 });
  }

  /** Makes a folder with these files, and opens it and the first of them. */
  async openFolder(name, files) {
    this.folder = join(this.home, name);
    for (const [file, content] of Object.entries(files)) write(join(this.folder, file), content);
    const [first] = Object.keys(files);
    const payload = JSON.stringify([
      ["openFile", `vscode-remote://${new URL(this.url).host}${join(this.folder, first)}`],
    ]);
    await this.page.goto(
      `${this.url}?folder=${this.folder}&payload=${encodeURIComponent(payload)}`,
    );
    await this.see(".tab.active", first);
    await this.page.click(".editor-instance .view-line");
  }

  find(selector, hasText) {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first();
  }

  /** Waits for an element with some text, and returns it. */
  async see(selector, text) {
    await this.find(selector, text).waitFor();
    return this.find(selector, text);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async #quickOpen(text, row) {
    await this.press("F1");
    await this.page.fill(".quick-input-box input", text);
    await this.see(".quick-input-list .monaco-list-row.focused", row);
    await this.press("Enter");
  }

  command(title) {
    return this.#quickOpen(`>${title}`, title);
  }

  goToLine(line) {
    return this.#quickOpen(`:${line}`, `line ${line}`);
  }

  /** Waits until the call stack's top frame is at a line of a function. */
  async stoppedAt(name, line) {
    const frame = this.page.locator(".debug-call-stack .stack-frame", { hasText: name }).first();
    await frame.locator(".line-number", { hasText: new RegExp(`^${line}:`) }).waitFor();
    await this.see(".statusbar-item", `Ln ${line},`);
  }

  /** Returns an element of the Screen view. */
  inScreen(selector, hasText) {
    const view = this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    return view.locator(selector, { hasText });
  }

  /** Points at a pixel in the Screen view. */
  async pointAt(x, y) {
    const image = this.inScreen("img:not(.stale)");
    const scale = (await image.boundingBox()).width / 128;
    await image.hover({ position: { x: (x + 0.5) * scale, y: (y + 0.5) * scale } });
    await this.inScreen("figcaption", new RegExp(` ${x},${y}$`)).waitFor();
  }

  async click() {
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  xdotool(...args) {
    return execFileSync("xdotool", args.map(String), {
      env: this.env,
      timeout: PATIENCE,
    }).toString();
  }

  async screenshot(name) {
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
