import { fromBase64, toBase64 } from "../shared/module.ts";

// This comes before each file's name in the browser's storage. The number is the version of this layout.
const prefix = "cantrip/1/";

/** The files that carts write. Where the browser's storage is blocked or full, they last until the page closes. */
export class Saves {
  readonly #unsaved = new Map<string, Uint8Array>();
  readonly #notify: (message: string) => void;

  constructor(notify: (message: string) => void) {
    this.#notify = notify;
  }

  read(name: string): Uint8Array | null {
    const unsaved = this.#unsaved.get(name);
    if (unsaved) return unsaved;
    try {
      const text = localStorage.getItem(prefix + name);
      return text === null ? null : fromBase64(text);
    } catch {
      return null;
    }
  }

  write(name: string, bytes: Uint8Array): void {
    try {
      localStorage.setItem(prefix + name, toBase64(bytes));
      this.#unsaved.delete(name);
    } catch {
      if (this.#unsaved.size === 0) this.#notify("This browser will not keep your saves.");
      this.#unsaved.set(name, bytes);
    }
  }
}
