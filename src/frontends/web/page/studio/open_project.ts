import { messageOf } from "../shared/dom.ts";
import type { Files } from "../shared/files.ts";
import { type Project, type ProjectStore, newId } from "./project_store.ts";
import { type Workbench, dataFolder, projectFolder } from "./workbench.ts";

const savesFolders = ["cdata/", "cstore/"];

export type Keeping = "saved" | "saving" | "untouched" | "failed";

/** The project on the workbench, which is kept in the browser's storage as it changes. */
export class OpenProject {
  id: string;
  name: string;
  readonly cart: string;
  /** Why the last save failed. */
  problem = "";
  onMessage: (text: string) => void = () => {};

  readonly #bench: Workbench;
  readonly #store: ProjectStore;
  #revision: number;
  #keptFiles: string;
  #keptSaves: string;
  #keptName: string;
  #isClosed = false;
  #saving: Promise<void> = Promise.resolve();

  /** One with revision 0 is not stored until it is changed, unless `keep` is called. */
  constructor(bench: Workbench, store: ProjectStore, project: Pick<Project, "id" | "name" | "cart" | "revision">) {
    this.#bench = bench;
    this.#store = store;
    ({ id: this.id, name: this.name, cart: this.cart, revision: this.#revision } = project);
    this.#keptName = this.name;
    this.#keptFiles = this.#stamps([projectFolder]);
    this.#keptSaves = this.#stamps(savesFolders.map((folder) => dataFolder + folder));
  }

  get revision(): number {
    return this.#revision;
  }

  get hasChanges(): boolean {
    return this.#keptFiles !== this.#stamps([projectFolder]) || this.#keptName !== this.name;
  }

  get keeping(): Keeping {
    if (this.hasChanges) return this.problem ? "failed" : "saving";
    return this.#revision > 0 ? "saved" : "untouched";
  }

  keep(): void {
    this.#keptFiles = "";
  }

  /** Returns what the game has saved, by its paths in the data folder. */
  readSaves(): Files {
    const files: Files = {};
    for (const folder of savesFolders) {
      for (const [path, bytes] of Object.entries(this.#bench.readFolder(dataFolder + folder))) files[folder + path] = bytes;
    }
    return files;
  }

  /** Call it when the workbench has another project, whose files must not be taken for this one's. */
  close(): void {
    this.#isClosed = true;
  }

  /** Stores whatever has changed. It never fails, but sets `problem`. */
  save(): Promise<void> {
    return (this.#saving = this.#saving.then(async () => {
      try {
        if (!this.#isClosed && this.hasChanges) await this.#saveFiles();
        if (!this.#isClosed && this.#revision > 0) await this.#saveGame();
        this.problem = "";
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        this.problem = isFull ? "the browser's storage is full" : `the browser's storage is blocked (${messageOf(error)})`;
      }
    }));
  }

  async #saveFiles(): Promise<void> {
    const stamps = this.#stamps([projectFolder]);
    const files = this.#bench.readFolder(projectFolder);
    const next = (id: string, name: string, revision: number): Project => ({ id, name, cart: this.cart, files, revision, modified: Date.now() });
    let project = next(this.id, this.name, this.#revision + 1);
    if (!(await this.#store.put(project))) {
      project = next(newId(), `${this.name} (copy)`, 1);
      await this.#store.put(project);
      this.onMessage(`Another tab has changed or deleted “${this.name}”, so your work here is now “${project.name}”.`);
      this.name = project.name;
      this.#keptSaves = "";
    }
    ({ id: this.id, revision: this.#revision, name: this.#keptName } = project);
    this.#keptFiles = stamps;
  }

  async #saveGame(): Promise<void> {
    const stamps = this.#stamps(savesFolders.map((folder) => dataFolder + folder));
    if (stamps === this.#keptSaves) return;
    await this.#store.putSaves(this.id, this.readSaves());
    this.#keptSaves = stamps;
  }

  #stamps(folders: string[]): string {
    return JSON.stringify(folders.map((folder) => this.#bench.call("stamps", { folder })));
  }
}
