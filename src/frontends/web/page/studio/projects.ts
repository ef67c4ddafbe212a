import type { Files } from "../shared/files.ts";
import { tell } from "./messages.ts";
import { OpenProject } from "./open_project.ts";
import { type Project, ProjectStore, newId } from "./project_store.ts";
import type { Shared } from "./share_link.ts";
import { type Workbench, dataFolder, projectFolder, withoutFolder } from "./workbench.ts";

export function stemOf(path: string): string {
  return path.replace(/^.*\//, "").replace(/\.p8$/i, "");
}

function freeName(name: string, others: Project[]): string {
  const taken = new Set(others.map((project) => project.name));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
  return free;
}

/** Puts projects on the workbench. One that fails to open leaves the last as it was. */
export class Projects {
  readonly store = new ProjectStore();
  current: OpenProject | null = null;
  onOpen: (project: OpenProject) => void = () => {};

  readonly #bench: Workbench;
  readonly #flush: () => void;

  /** `flush` brings the workbench's files up to date with the editors. */
  constructor(bench: Workbench, flush: () => void) {
    this.#bench = bench;
    this.#flush = flush;
  }

  async save(): Promise<void> {
    if (!this.current) return;
    this.#flush();
    this.#bench.call("save", {});
    await this.current.save();
  }

  async create(template: string, stem: string): Promise<void> {
    await this.#open({ name: stem }, true, () => this.#bench.call("copy_template", { template, name: stem }));
  }

  async openDemo(name: string): Promise<void> {
    await this.#open({ name }, false, () => this.#bench.call("copy_demo", { name }));
  }

  async openFiles(files: Files): Promise<void> {
    await this.#open({}, true, () => this.#bench.writeFolder(projectFolder, files));
  }

  /** It gets an id of its own, and is not stored until it is changed. */
  async openShared({ name, cart, files }: Shared): Promise<void> {
    await this.#open({ name, cart }, false, () => this.#bench.writeFolder(projectFolder, files));
  }

  async openStored(id: string): Promise<void> {
    await this.save();
    const project = await this.store.get(id);
    if (!project) throw new Error("That project is not in this browser. It may have been deleted.");
    const saves = await this.store.getSaves(id);
    await this.#open(project, false, () => {
      this.#bench.writeFolder(projectFolder, project.files);
      this.#bench.writeFolder(dataFolder, saves);
    });
  }

  /** Opens another of the project's carts. It needs no storage, which may be blocked. */
  async chooseCart(cart: string): Promise<void> {
    await this.save();
    if (!this.current) return;
    const files = this.#bench.readFolder(projectFolder);
    const saves = this.current.readSaves();
    const { id, name, revision, keeping } = this.current;
    this.#replace({ id, name, revision, cart }, keeping !== "untouched", [], () => {
      this.#bench.writeFolder(projectFolder, files);
      this.#bench.writeFolder(dataFolder, saves);
    });
  }

  async rename(project: Project, name: string): Promise<void> {
    if (project.id === this.current?.id) {
      this.current.name = name;
      await this.save();
    } else if (!(await this.store.put({ ...project, name, revision: project.revision + 1 }))) {
      throw new Error("Another tab has just changed that project. Try again.");
    }
  }

  async delete(project: Project): Promise<void> {
    await this.store.delete(project.id);
    if (project.id === this.current?.id) this.current = null;
  }

  async #open(known: Partial<Project>, keeps: boolean, writeFiles: () => void): Promise<void> {
    const others = known.id ? [] : await this.store.list().catch(() => []);
    await this.save();
    const lost = this.current?.hasChanges && `“${this.current.name}” is not saved, because ${this.current.problem}. Leave it anyway?`;
    if (!lost || confirm(lost)) this.#replace(known, keeps, others, writeFiles);
  }

  #replace(known: Partial<Project>, keeps: boolean, others: Project[], writeFiles: () => void): void {
    const cart = this.#bench.replaceProject(() => {
      writeFiles();
      return withoutFolder(this.#bench.call("open", { cart: projectFolder + (known.cart ?? "") }));
    });
    this.current?.close();
    const { id = newId(), revision = 0 } = known;
    const name = freeName(known.name || stemOf(cart), others);
    const project = (this.current = new OpenProject(this.#bench, this.store, { id, revision, cart, name }));
    project.onMessage = tell;
    if (keeps) project.keep();
    this.onOpen(project);
  }
}
