import { byId, make } from "../shared/dom.ts";
import { onDrop } from "../shared/files.ts";
import { CodePane } from "./code_pane.ts";
import { DebugPane } from "./debug_pane.ts";
import { luaLanguage } from "./lua_mode.ts";
import { attempt, tell } from "./messages.ts";
import type { Keeping, OpenProject } from "./open_project.ts";
import { Projects } from "./projects.ts";
import { readLink } from "./share_link.ts";
import { SidePane } from "./side_pane.ts";
import { Stage } from "./stage.ts";
import { cartsOf, connectTools } from "./tools.ts";
import { Welcome } from "./welcome.ts";
import { type Place, type Status, type Workbench, withoutFolder } from "./workbench.ts";

const saveInterval = 500;
const keepingTexts: Record<Keeping, string> = {
  saved: "Saved in this browser",
  saving: "Saving…",
  untouched: "Change it to keep a copy",
  failed: "Not saved",
};

/** Joins the parts of the page together. */
export class Studio {
  readonly #bench: Workbench;
  readonly #code: CodePane;
  readonly #stage: Stage;
  readonly #side: SidePane;
  readonly #debug: DebugPane;
  readonly #projects: Projects;
  readonly #welcome: Welcome;
  #shown = { state: "", version: -1, isStopped: false };
  #isBusy = false;

  constructor(bench: Workbench) {
    this.#bench = bench;
    const help = bench.call("api_help", {});
    const flush = (): void => this.#code.flush();
    this.#code = new CodePane(bench, luaLanguage(new Set(help.map(({ name }) => name))));
    this.#stage = new Stage(bench, flush);
    this.#side = new SidePane(help);
    this.#debug = new DebugPane(bench, flush);
    const projects = (this.#projects = new Projects(bench, flush));
    this.#welcome = new Welcome(projects.store, bench.call("starting_points", {}), {
      template: (name) => projects.create(name, name === "platformer" ? name : "game"),
      demo: (name) => projects.openDemo(name),
      tutorial: () => projects.create("blank", "gems").then(() => this.#side.show("tutorial")),
      project: (id) => projects.openStored(id),
      files: async (files) => projects.openFiles(await files),
      rename: (project, name) => projects.rename(project, name),
      delete: (project) => projects.delete(project).then(() => this.#showWelcome()),
    });
    connectTools(bench, this.#side, () => {
      flush();
      bench.call("save", {});
      return projects.current as OpenProject;
    });

    projects.onOpen = (project) => this.#enter(project);
    projects.store.onChangeElsewhere((id) => attempt(() => this.#followOtherTab(id)));
    this.#code.onHelp = (word) => this.#side.showHelp(word);
    this.#code.onChange = () => this.#showKeeping();
    this.#code.onCart = (text) => attempt(async () => {
      const last = projects.current;
      await projects.openFiles({ "pasted.p8": new TextEncoder().encode(text) });
      if (projects.current !== last) tell("That was a whole cart, so it is now a project of its own. The last one is under Projects.");
    });
    this.#side.onPlace = this.#debug.onPlace = (place) => this.#goTo(place);
    this.#connectPage();
  }

  async start(): Promise<void> {
    requestAnimationFrame(this.#refresh);
    setInterval(() => void this.#keep(), saveInterval);
    await attempt(() => this.#openAddress());
    if (!this.#projects.current) await this.#showWelcome();
  }

  #connectPage(): void {
    const projects = this.#projects;
    byId("open-welcome").onclick = () => attempt(() => projects.save().then(() => this.#showWelcome()));
    // Another tab may have saved the project while the welcome hid it.
    byId("welcome").addEventListener("close", () => attempt(() => this.#followOtherTab(projects.current?.id ?? "")));
    const name = byId<HTMLInputElement>("name");
    name.onchange = () => projects.current && (name.value = projects.current.name = name.value.trim() || projects.current.name);
    const carts = byId<HTMLSelectElement>("carts");
    carts.onchange = () => attempt(() => projects.chooseCart(carts.value));
    onDrop((files) => attempt(async () => projects.openFiles(await files)));
    addEventListener("hashchange", () => attempt(() => this.#openAddress()));
    addEventListener("keydown", (event) => this.#press(event), { capture: true });
    document.addEventListener("visibilitychange", () => {
      this.#bench.module.call("stop_clock");
      void attempt(() => projects.save());
    });
    addEventListener("beforeunload", (event) => {
      if (!this.#code.hasChanges && !projects.current?.hasChanges) return;
      void projects.save();
      event.preventDefault();
    });
  }

  async #openAddress(): Promise<void> {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const shared = readLink(fragment);
    const id = fragment.get("project");
    if (shared) await this.#projects.openShared(shared);
    else if (id && id !== this.#projects.current?.id) await this.#projects.openStored(id);
    if (shared) this.#stage.focus();
  }

  #showWelcome(): Promise<void> {
    document.body.dataset.scene = "welcome";
    return this.#welcome.show(this.#projects.current !== null);
  }

  #enter(project: OpenProject): void {
    this.#welcome.close();
    document.body.dataset.scene = "project";
    this.#shown = { state: "", version: -1, isStopped: false };
    this.#side.clearOutput();
    this.#code.open();
    this.#code.focus();
    const carts = this.#editableCarts();
    byId("carts").replaceChildren(...carts.map((path) => make("option", { selected: path === project.cart }, path)));
    byId("carts").hidden = carts.length < 2;
    void this.#keep();
  }

  async #keep(): Promise<void> {
    this.#showKeeping();
    await this.#projects.current?.save();
    this.#showKeeping();
    this.#showNameAndAddress();
  }

  // It is called as soon as there is something to save, since people leave when they read "Saved".
  #showKeeping(): void {
    const project = this.#projects.current;
    if (!project) return;
    const { problem, hasChanges } = this.#code;
    const keeping = problem ? "failed" : hasChanges && !project.problem ? "saving" : project.keeping;
    byId("keeping").textContent = keepingTexts[keeping];
    byId("warning").textContent = problem
      ? `Your code is not saved. ${problem}`
      : project.problem && `Your work is not saved, because ${project.problem}. Use Share to download it.`;
  }

  #showNameAndAddress(): void {
    const project = this.#projects.current;
    if (!project) return;
    if (document.activeElement !== byId("name")) byId<HTMLInputElement>("name").value = project.name;
    document.title = `${project.name} - cantrip studio`;
    // A reload then comes back to the project, and not to the link that it came from.
    const fragment = `#project=${project.id}`;
    if (project.revision > 0 && location.hash !== fragment) history.replaceState(null, "", fragment);
    if (project.revision === 0 && location.hash.startsWith("#project=")) history.replaceState(null, "", "#");
  }

  // A tab with changes of its own keeps them, and its next save makes them a copy.
  async #followOtherTab(id: string): Promise<void> {
    if (this.#welcome.isOpen) await this.#welcome.listProjects();
    const project = this.#projects.current;
    // No other tab knows of a project that was never stored, and the storage may be blocked.
    if (project?.id !== id || project.revision === 0 || this.#welcome.isOpen) return;
    const stored = await this.#projects.store.get(id);
    if (!stored) return project.keep();
    if (!project.hasChanges && !this.#code.hasChanges && stored.revision > project.revision) await this.#projects.openStored(id);
  }

  readonly #refresh = (time: number): void => {
    const status = this.#projects.current && !this.#welcome.isOpen ? this.#stage.run(time) : null;
    if (status) this.#follow(status);
    // This is last, so that a module that has crashed is not called again.
    requestAnimationFrame(this.#refresh);
  };

  #follow({ output, tool, stop, error }: Status): void {
    if (output) this.#side.print(output);
    if (tool === "code") this.#code.focus();
    if (tool === "files") byId("open-share").click();
    this.#isBusy = stop?.isBusy ?? false;
    const state = JSON.stringify([stop, error]);
    if (state === this.#shown.state || (stop?.isBusy && this.#shown.isStopped)) return;

    const banner = byId("error");
    banner.hidden = !error;
    banner.textContent = error && withoutFolder(`${error.place.file}:${error.place.line}: ${error.message}`);
    banner.onclick = error && (() => this.#goTo(error.place));
    const stopped = stop && this.#bench.call("describe_stop", {});
    const statement = stopped?.statement ?? undefined;
    this.#debug.show(stopped);
    this.#code.mark(error?.place, error ? undefined : statement);

    // An error that comes of half-typed code must not take the cursor or the pane from its writer.
    const isTyping = error !== null && byId("editors").contains(document.activeElement);
    if (stop && !isTyping) {
      if (!this.#shown.isStopped && !error) this.#side.visit("debugger");
      if (!this.#shown.isStopped && !error && !statement && this.#stage.hasFocus) this.#debug.focus();
      if (statement && stop.version !== this.#shown.version) this.#code.goTo(statement, statement.from);
    }
    if (!stop && this.#shown.isStopped && byId("debugger").contains(document.activeElement)) this.#stage.focus();
    if (!stop && this.#shown.isStopped) this.#side.returnToTutorial();
    this.#shown = { state, version: stop?.version ?? -1, isStopped: stop !== null };
  }

  #goTo(place: Place): void {
    void attempt(async () => {
      const file = withoutFolder(place.file);
      if (file !== this.#projects.current?.cart && this.#editableCarts().includes(file)) await this.#projects.chooseCart(file);
      this.#code.goTo(place);
      this.#code.focus();
    });
  }

  #editableCarts(): string[] {
    return cartsOf(this.#bench).map(withoutFolder).filter((path) => /\.p8$/i.test(path));
  }

  #press(event: KeyboardEvent): void {
    if (document.querySelector("dialog[open]")) return;
    const action = this.#actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    void attempt(action);
  }

  // The keys are those of the window's editors. The game keeps its own function keys while it plays.
  #actionFor({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): (() => unknown) | undefined {
    const ctrl = (ctrlKey || metaKey) && !altKey;
    const { isStopped } = this.#shown;
    if (!this.#stage.hasFocus || isStopped) {
      const move = { F5: ctrl ? "all" : "resume", F7: shiftKey ? "step" : "in", F8: shiftKey ? "out" : "over" }[key];
      if (move) return () => this.#debug.enter(ctrl ? `back ${move}` : move);
    }
    if (key === "Escape" && document.activeElement === byId("prompt-line")) return () => this.#debug.enter(isStopped && !this.#isBusy ? "resume" : "");
    if (!ctrl || shiftKey) return undefined;
    const editor = Number(/^Digit([1-5])$/.exec(code)?.[1]);
    if (editor) return editor === 5 ? () => this.#code.focus() : () => this.#stage.show(editor);
    return {
      e: () => (this.#stage.hasFocus && !byId("stage").classList.contains("art") ? this.#code.focus() : this.#stage.show(0)),
      r: () => this.#stage.restart(),
      s: () => this.#projects.save(),
    }[key.toLowerCase()];
  }
}
