import { defaultKeymap, history, historyKeymap, indentWithTab, toggleComment } from "@codemirror/commands";
import { type Language, bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import type { LSPClient } from "@codemirror/lsp-client";
import { gotoLine, highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { acceptCompletion, closeCompletion, selectedCompletionIndex } from "@codemirror/autocomplete";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLineGutter, keymap } from "@codemirror/view";
import { byId, make, messageOf } from "../shared/dom.ts";
import { headerFor, hiddenHeader, isWholeCart } from "./cart_text.ts";
import { connectLanguageServer, uriOf } from "./language_client.ts";
import { luaColours } from "./lua_mode.ts";
import { breakpointMargin, breakpointsIn, placeMarks, setBreakpoints, setPlaces } from "./marks.ts";
import { attempt } from "./messages.ts";
import { type CodeFile, type Place, type Statement, type Workbench, withoutFolder } from "./workbench.ts";

const pauseInTyping = 400;

// Enter after `end` is meant as a new line. It completes only once the user has moved in the list.
function closeUnusedCompletion(view: EditorView): boolean {
  if (!selectedCompletionIndex(view.state)) closeCompletion(view);
  return false;
}

interface OpenFile {
  view: EditorView;
  tab: HTMLButtonElement;
  header: string;
  isChanged: boolean;
}

/** A CodeMirror for each file of code. A change is saved, and so swapped in, when typing pauses. */
export class CodePane {
  onHelp: (word: string) => void = () => {};
  onChange: () => void = () => {};
  /** Is given the text of a whole .p8 that is pasted, which could not be saved as code. */
  onCart: (text: string) => void = () => {};
  /** Why the code could not be written to its file. */
  problem = "";

  readonly #bench: Workbench;
  readonly #language: Language;
  readonly #files = new Map<string, OpenFile>();
  #client: LSPClient | null = null;
  #current = "";
  #timer = 0;

  constructor(bench: Workbench, language: Language) {
    this.#bench = bench;
    this.#language = language;
    byId("add-file").onclick = () => attempt(() => this.#addFile());
    byId("remove-file").onclick = () => attempt(() => this.#removeFile());
    for (const button of byId("glyphs").querySelectorAll("button")) {
      button.onclick = () => {
        this.#view?.dispatch(this.#view.state.replaceSelection(button.value));
        this.focus();
      };
    }
  }

  get hasChanges(): boolean {
    return [...this.#files.values()].some((file) => file.isChanged);
  }

  /** Call it when the workbench has another project. */
  open(): void {
    this.problem = "";
    clearTimeout(this.#timer);
    this.#client?.disconnect();
    for (const path of this.#files.keys()) this.#close(path);
    const client = (this.#client = connectLanguageServer(this.#bench, this.#bench.call("code_files", {})[0]));
    client.workspace.displayFile = async (uri) => {
      const path = [...this.#files.keys()].find((each) => uriOf(each) === uri);
      if (!path) return null;
      this.#choose(path);
      this.focus();
      return this.#view ?? null;
    };
    const files = this.#listFiles();
    // A cart that only includes its code has nothing to show.
    this.#choose((files.find(({ code }) => code.replace(/^(#include|--).*/gm, "").trim()) ?? files[0]).path);
  }

  focus(): void {
    this.#view?.focus();
  }

  /** Saves at once what is waiting for a pause. */
  flush(): void {
    clearTimeout(this.#timer);
    if (!this.hasChanges) return;
    this.problem = "";
    for (const [path, file] of this.#files) if (file.isChanged) this.#write(path, file);
    this.#listFiles();
  }

  goTo({ file, line }: Place, column = 0): void {
    const view = this.#files.get(file)?.view;
    if (!view) return;
    this.#choose(file);
    const { from, to } = view.state.doc.line(Math.min(Math.max(line, 1), view.state.doc.lines));
    const anchor = Math.min(from + column, to);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 80 }) });
  }

  mark(error: Place | undefined, statement: Statement | undefined): void {
    for (const [path, { view, tab, isChanged }] of this.#files) {
      const errorLine = error?.file === path ? error.line : undefined;
      tab.classList.toggle("has-error", errorLine !== undefined);
      const effects = [setPlaces.of({ errorLine, statement: statement?.file === path ? statement : undefined })];
      // The prompt can set breakpoints too.
      view.dispatch({ effects: isChanged ? effects : [...effects, setBreakpoints.of(this.#bench.call("breakpoints", { path }))] });
    }
  }

  get #view(): EditorView | undefined {
    return this.#files.get(this.#current)?.view;
  }

  #write(path: string, file: OpenFile): void {
    try {
      this.#bench.call("set_code", { path, code: file.view.state.sliceDoc(file.header.length) });
      this.#bench.call("breakpoints", { path, set: breakpointsIn(file.view.state) });
      file.isChanged = false;
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  #listFiles(): CodeFile[] {
    const files = this.#bench.call("code_files", {});
    for (const file of files) if (!this.#files.has(file.path)) this.#add(file);
    // A name that is half typed after #include is listed only until the rest of it comes.
    for (const [path, { isChanged }] of this.#files) {
      if (isChanged || files.some((file) => file.path === path)) continue;
      this.#close(path);
      if (path === this.#current) this.#choose(files[0].path);
    }
    const { tokens, limit } = this.#bench.call("count_tokens", {});
    byId("tokens").textContent = `${tokens ?? "?"} / ${limit} tokens`;
    byId("tokens").classList.toggle("bad", (tokens ?? 0) > limit);
    return files;
  }

  #add({ path, code, firstLine }: CodeFile): void {
    const header = headerFor(firstLine);
    const name = withoutFolder(path);
    const askForHelp = ({ state }: EditorView): boolean => {
      const word = state.wordAt(state.selection.main.head);
      this.onHelp(word ? state.sliceDoc(word.from, word.to) : "");
      return true;
    };
    const paste = (event: ClipboardEvent): boolean => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (isWholeCart(text)) this.onCart(text.trimStart());
      return isWholeCart(text);
    };
    const extensions = [
      hiddenHeader(header),
      breakpointMargin((set) => {
        this.flush();
        this.#bench.call("breakpoints", { path, set });
      }),
      placeMarks,
      EditorView.domEventHandlers({ paste }),
      [this.#language, luaColours, indentUnit.of(" "), EditorState.tabSize.of(2), indentOnInput(), bracketMatching()],
      [history(), drawSelection(), highlightActiveLineGutter(), highlightSelectionMatches(), EditorView.darkTheme.of(true)],
      Prec.highest(keymap.of([{ key: "Enter", run: closeUnusedCompletion }])),
      Prec.high(keymap.of([{ key: "Tab", run: acceptCompletion }, { key: "Mod-u", run: askForHelp }, { key: "Mod-b", run: toggleComment }, { key: "Mod-l", run: gotoLine }])),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
      this.#client?.plugin(uriOf(path), "lua") ?? [],
      EditorView.contentAttributes.of({ ariaLabel: `The code of ${name}. Escape and then Tab leaves it.` }),
      EditorView.updateListener.of((update) => update.docChanged && this.#noteChange(path)),
    ];
    const view = new EditorView({ doc: header + code, selection: { anchor: header.length }, extensions, parent: byId("editors").appendChild(make("div", { hidden: true })) });
    const choose = (): void => {
      this.#choose(path);
      this.focus();
    };
    this.#files.set(path, { view, header, isChanged: false, tab: byId("file-tabs").appendChild(make("button", { onclick: choose }, name)) });
  }

  #close(path: string): void {
    const file = this.#files.get(path);
    file?.view.dom.parentElement?.remove();
    file?.view.destroy();
    file?.tab.remove();
    this.#files.delete(path);
  }

  #choose(chosen: string): void {
    this.#current = chosen;
    for (const [path, { view, tab }] of this.#files) {
      (view.dom.parentElement as HTMLElement).hidden = path !== chosen;
      tab.ariaPressed = String(path === chosen);
    }
    byId("remove-file").hidden = chosen === this.#files.keys().next().value;
  }

  #noteChange(path: string): void {
    (this.#files.get(path) as OpenFile).isChanged = true;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => attempt(() => this.flush()), pauseInTyping);
    this.onChange();
  }

  #addFile(): void {
    const typed = prompt("Name the file, such as enemies.lua. One that ends in _test.lua holds tests.")?.trim();
    if (!typed) return;
    const name = /\.lua$/i.test(typed) ? typed : `${typed}.lua`;
    if (!/^[\p{L}\d_-][\p{L}\d_.-]*$/u.test(name)) throw new Error(`${name}: a file's name may have letters, digits, dots, - and _`);
    // The file goes beside the cart, so that each finds the other by its name alone.
    const [cartPath] = this.#files.keys();
    const cart = cartPath.replace(/^.*\//, "");
    const path = cartPath.slice(0, -cart.length) + name;
    const code = name.endsWith("_test.lua") ? `cart("${cart}")\n\n` : `-- to use this, put in the cart:\n-- #include ${name}\n\n`;
    if (!this.#files.has(path)) this.#bench.call("set_code", { path, code });
    this.#listFiles();
    this.goTo({ file: path, line: Infinity });
    this.focus();
  }

  #removeFile(): void {
    if (!confirm(`Delete ${withoutFolder(this.#current)}? This cannot be undone.`)) return;
    this.flush();
    this.#bench.call("remove_file", { path: this.#current });
    this.#listFiles();
  }
}
