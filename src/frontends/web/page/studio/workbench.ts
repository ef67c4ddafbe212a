// The studio's module. ../../studio has the other side of each call.
import type { Files } from "../shared/files.ts";
import { Module } from "../shared/module.ts";

export const projectFolder = "/project/";
export const dataFolder = "/data/";

export interface Place { file: string; line: number }
export interface Statement extends Place { from: number; to: number }
export interface Breakpoint { line: number; trigger: string }
export interface CodeFile { path: string; code: string; firstLine: number }
export interface HelpEntry { name: string; forms: string[]; help: string; example: string }

export interface Status {
  /** The art editor in view, from 1, or 0 for the game. */
  editor: number;
  notice: string;
  output: string;
  tool: "" | "code" | "files";
  isMuted: boolean;
  readsKeyboard: boolean;
  stop: { version: number; isBusy: boolean; lines: number } | null;
  error: { place: Place; message: string } | null;
}

export interface Row {
  depth: number;
  label: string;
  value: string;
  about: string;
  isChosen: boolean;
  isVariable: boolean;
  isOpen: boolean | null;
}

export interface Stop {
  why: string;
  statement: Statement | null;
  rows: Row[];
  transcript: { kind: number; text: string }[];
  frame: number;
  history: [begin: number, now: number, end: number];
}

export interface StartingPoints {
  templates: { name: string; summary: string }[];
  demos: { name: string; label: number[] | null }[];
  palette: number[];
}

type Nothing = Record<string, never>;

/** Each call's arguments, and its result. */
interface Calls {
  stamps: [{ folder: string }, Record<string, number>];
  starting_points: [Nothing, StartingPoints];
  copy_template: [{ template: string; name: string }, null];
  copy_demo: [{ name: string }, null];
  open: [{ cart?: string }, string];
  code_files: [Nothing, CodeFile[]];
  set_code: [{ path: string; code: string }, null];
  remove_file: [{ path: string }, null];
  save: [Nothing, null];
  tell_language_server: [{ message: string }, string[]];

  status: [Nothing, Status];
  describe_stop: [Nothing, Stop | null];
  show: [{ editor: number }, null];
  restart: [Nothing, null];
  hotkey: [{ name: string; down: boolean }, null];
  paste: [{ text: string }, null];
  enter_line: [{ line: string; completes?: boolean }, string];
  seek: [{ step: number }, null];
  choose_row: [{ row: number; write?: "last" | "next" }, { line?: string; place?: Place }];
  breakpoints: [{ path: string; set?: Breakpoint[] }, Breakpoint[]];
  debug_test: [{ path: string; name: string }, null];

  count_tokens: [Nothing, { tokens: number | null; limit: number }];
  check: [Nothing, string];
  run_tests: [{ update: boolean }, { count: number; failures: { path: string; name: string }[]; text: string }];
  export_game: [{ path: string; minify: boolean; others: string[] }, string];
  api_help: [Nothing, HelpEntry[]];
}

/** Users know their files by their paths within the project. */
export function withoutFolder(text: string): string {
  return text.replaceAll(projectFolder, "");
}

export class Workbench {
  readonly module = new Module();

  load(packed: string): Promise<void> {
    return this.module.load(packed, {
      unix_time: () => Date.now() / 1000,
      utc_offset: () => new Date().getTimezoneOffset() * -60,
      random_bits: () => crypto.getRandomValues(new Int32Array(1))[0],
      // The editors keep a copy for themselves, so a browser that refuses costs little.
      copy: (text, size) => navigator.clipboard?.writeText(this.module.text(text, size)).catch(() => {}),
    });
  }

  /** Throws what the call fails with. */
  call<Name extends keyof Calls>(name: Name, values: Calls[Name][0]): Calls[Name][1] {
    const reply = JSON.parse(this.module.askText("call", name, JSON.stringify(values)));
    if ("error" in reply) throw new Error(withoutFolder(reply.error));
    return reply.value;
  }

  /** Puts another project in place of the open one, unless `prepare` throws. */
  replaceProject<Result>(prepare: () => Result): Result {
    let isReady = false;
    this.module.call("begin_project");
    try {
      const result = prepare();
      isReady = true;
      return result;
    } finally {
      this.module.call("end_project", isReady);
    }
  }

  read(path: string): Uint8Array<ArrayBuffer> {
    return this.module.ask("read_file", path);
  }

  readFolder(folder: string): Files {
    const paths = Object.keys(this.call("stamps", { folder }));
    return Object.fromEntries(paths.map((path) => [path.slice(folder.length), this.read(path)]));
  }

  writeFolder(folder: string, files: Files): void {
    for (const [path, bytes] of Object.entries(files)) {
      if (!this.module.call("write_file", folder + path, bytes)) throw new Error(`${path}: no file can have this name`);
    }
  }
}
