// Projects in the browser's storage. docs/limits.md describes the format.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Files } from "../shared/files.ts";

export interface Project {
  id: string;
  name: string;
  /** The path of the cart among the files. */
  cart: string;
  files: Files;
  /** It grows with each save, so that a tab can tell when another has saved. */
  revision: number;
  modified: number;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Project };
  /** What a project's game has saved, by the project's id. */
  saves: { key: string; value: Files };
}

const formatVersion = 1;

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Every method fails if the storage is full or blocked. */
export class ProjectStore {
  #database: Promise<IDBPDatabase<Schema>> | null = null;
  readonly #otherTabs = new BroadcastChannel("cantrip-studio");

  onChangeElsewhere(listener: (id: string) => void): void {
    this.#otherTabs.onmessage = (event) => listener(event.data);
  }

  /** The newest come first. */
  async list(): Promise<Project[]> {
    return (await (await this.#open()).getAll("projects")).sort((a, b) => b.modified - a.modified);
  }

  async get(id: string): Promise<Project | undefined> {
    return (await this.#open()).get("projects", id);
  }

  /** Stores the next revision of a project. It returns false if another tab has done so first. */
  async put(project: Project): Promise<boolean> {
    const transaction = (await this.#open()).transaction("projects", "readwrite");
    const stored = await transaction.store.get(project.id);
    const isNext = project.revision === (stored?.revision ?? 0) + 1;
    await Promise.all([isNext && transaction.store.put(project), transaction.done]);
    if (isNext) this.#otherTabs.postMessage(project.id);
    return isNext;
  }

  async delete(id: string): Promise<void> {
    const database = await this.#open();
    await Promise.all([database.delete("projects", id), database.delete("saves", id)]);
    this.#otherTabs.postMessage(id);
  }

  async getSaves(id: string): Promise<Files> {
    return (await (await this.#open()).get("saves", id)) ?? {};
  }

  async putSaves(id: string, files: Files): Promise<void> {
    await (await this.#open()).put("saves", files, id);
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    try {
      this.#database ??= openDB<Schema>("cantrip-studio", formatVersion, {
        upgrade(database) {
          database.createObjectStore("projects", { keyPath: "id" });
          database.createObjectStore("saves");
        },
        terminated: () => (this.#database = null),
      });
      return await this.#database;
    } catch (error) {
      this.#database = null;
      throw error;
    }
  }
}
