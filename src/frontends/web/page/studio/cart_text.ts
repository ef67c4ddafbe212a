// The language server, errors and breakpoints all count a .p8's lines from the top of its file. So
// its editor starts with empty lines that cannot be seen or changed, and the server is sent a whole
// cart, with a header in their place and the sections that follow the code.
import { type ChangeSpec, EditorSelection, EditorState, type Extension, Transaction } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

export function headerFor(firstLine: number): string {
  return "\n".repeat(firstLine - 1);
}

// An input method that replaces all of the text reports a change that starts in the header.
function withoutHeaderChanges(transaction: Transaction, end: number) {
  const parts: ChangeSpec[] = [];
  transaction.changes.iterChanges((from, to, _from, _to, insert) => to >= end && parts.push({ from: Math.max(from, end), to, insert }));
  const changes = transaction.startState.changes(parts);
  const selection = { anchor: changes.mapPos(transaction.startState.selection.main.to, 1) };
  return { changes, selection, userEvent: transaction.annotation(Transaction.userEvent) };
}

export function hiddenHeader(header: string): Extension {
  if (!header) return [];
  const end = header.length;
  return [
    EditorView.decorations.of(Decoration.set(Decoration.replace({ block: true }).range(0, end - 1))),
    EditorState.transactionFilter.of((transaction) => {
      if (transaction.changes.touchesRange(0, end - 1)) return withoutHeaderChanges(transaction, end);
      const { ranges, mainIndex } = transaction.newSelection;
      if (ranges.every((range) => range.from >= end)) return transaction;
      const inCode = ranges.map(({ anchor, head }) => EditorSelection.range(Math.max(anchor, end), Math.max(head, end)));
      return [transaction, { selection: EditorSelection.create(inCode, mainIndex), sequential: true }];
    }),
  ];
}

/** Turns the text of a cart's editor into that of its file, with each line of code where it was. */
export function wholeCart(text: string, firstLine: number, file: Uint8Array): string {
  const header = ["pico-8 cartridge\n", ...Array<string>(Math.max(firstLine - 3, 0)).fill("\n"), "__lua__\n"];
  const sections = /\n__(gfx|gff|label|map|sfx|music)__\r?\n[^]*/.exec(new TextDecoder().decode(file))?.[0] ?? "";
  return header.slice(header.length - (firstLine - 1)).join("") + text.slice(firstLine - 1) + sections;
}

export function isWholeCart(text: string): boolean {
  return /^\s*pico-8 cartridge.*\r?\n[^]*^__lua__\r?$/my.test(text);
}
