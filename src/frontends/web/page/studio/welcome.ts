import { byId, make, messageOf } from "../shared/dom.ts";
import { type Files, readPicked } from "../shared/files.ts";
import { screenSize } from "../shared/screen.ts";
import { attempt } from "./messages.ts";
import type { Project, ProjectStore } from "./project_store.ts";
import type { StartingPoints } from "./workbench.ts";

export interface Choices {
  template(name: string): Promise<void>;
  demo(name: string): Promise<void>;
  tutorial(): Promise<void>;
  project(id: string): Promise<void>;
  files(files: Promise<Files>): Promise<void>;
  rename(project: Project, name: string): Promise<void>;
  delete(project: Project): Promise<void>;
}

function labelCanvas(label: number[] | null, palette: number[]): HTMLCanvasElement {
  const canvas = make("canvas", { width: screenSize, height: screenSize });
  const bytes = (label ?? []).flatMap((colour) => [palette[colour] >> 16, (palette[colour] >> 8) & 255, palette[colour] & 255, 255]);
  if (label) canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(bytes), screenSize), 0, 0);
  return canvas;
}

/** The dialog that the page opens on: ways to start, and the user's projects. */
export class Welcome {
  readonly #dialog = byId<HTMLDialogElement>("welcome");
  readonly #store: ProjectStore;
  readonly #choices: Choices;

  constructor(store: ProjectStore, { templates, demos, palette }: StartingPoints, choices: Choices) {
    this.#store = store;
    this.#choices = choices;
    byId("start-tutorial").onclick = () => attempt(choices.tutorial);
    byId("templates").append(...templates.map(({ name, summary }) =>
      make("button", { className: "card", onclick: () => attempt(() => choices.template(name)) }, make("strong", {}, name), summary)));
    byId("demos").append(...demos.map(({ name, label }) =>
      make("button", { className: "card", onclick: () => attempt(() => choices.demo(name)) }, labelCanvas(label, palette), name)));
    for (const kind of ["files", "folder"]) {
      const picker = byId<HTMLInputElement>(`${kind}-picker`);
      byId(`pick-${kind}`).onclick = () => picker.click();
      picker.onchange = async () => {
        await attempt(() => choices.files(readPicked(picker.files)));
        picker.value = "";
      };
    }
  }

  get isOpen(): boolean {
    return this.#dialog.open;
  }

  /** With no project open, there is nothing behind it to go back to. */
  async show(canClose: boolean): Promise<void> {
    byId("close-welcome").hidden = !canClose;
    this.#dialog.onclose = canClose ? null : () => this.#dialog.showModal();
    if (!this.#dialog.open) this.#dialog.showModal();
    await this.listProjects();
  }

  close(): void {
    this.#dialog.onclose = null;
    this.#dialog.close();
  }

  async listProjects(): Promise<void> {
    let rows: HTMLElement[];
    try {
      rows = (await this.#store.list()).map((project) => this.#makeRow(project));
    } catch (error) {
      rows = [make("li", { className: "bad" }, `The browser's storage is blocked (${messageOf(error)}), so nothing can be kept here. Download your work before you leave.`)];
    }
    byId("projects").replaceChildren(...rows);
    byId("your-projects").hidden = rows.length === 0;
  }

  #makeRow(project: Project): HTMLElement {
    const button = (text: string, action: () => Promise<void>): HTMLElement =>
      make("button", { ariaLabel: `${text} ${project.name}`, onclick: () => attempt(() => action().then(() => this.listProjects())) }, text);
    const modified = new Date(project.modified).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return make("li", {},
      make("button", { className: "project", onclick: () => attempt(() => this.#choices.project(project.id)) }, make("strong", {}, project.name), make("time", {}, modified)),
      button("Rename", async () => {
        const name = prompt("Name the project:", project.name)?.trim();
        if (name) await this.#choices.rename(project, name);
      }),
      button("Delete", async () => {
        if (confirm(`Delete “${project.name}”? This cannot be undone.`)) await this.#choices.delete(project);
      }));
  }
}
