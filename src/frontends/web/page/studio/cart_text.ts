// The language server, errors and breakpoints all count a .p8's lines from the top of its file. So
// its editor starts with a header that cannot be seen or changed, and the server is sent the
// sections that follow the code.
import { EditorSelection, EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

export function headerFor(firstLine: number): string {
  const lines = ["pico-8 cartridge\n", ...Array<string>(Math.max(firstLine - 3, 0)).fill("\n"), "__lua__\n"];
  return lines.slice(lines.length - (firstLine - 1)).join("");
}

export function hiddenHeader(header: string): Extension {
  if (!header) return [];
  const end = header.length;
  return [
    EditorView.decorations.of(Decoration.set(Decoration.replace({ block: true }).range(0, end - 1))),
    EditorState.transactionFilter.of((transaction) => {
      if (transaction.newDoc.sliceString(0, end) !== header) return [];
      const { ranges, mainIndex } = transaction.newSelection;
      if (ranges.every((range) => range.from >= end)) return transaction;
      const inCode = ranges.map(({ anchor, head }) => EditorSelection.range(Math.max(anchor, end), Math.max(head, end)));
      return [transaction, { selection: EditorSelection.create(inCode, mainIndex), sequential: true }];
    }),
  ];
}

export function dataSectionsOf(cart: Uint8Array): string {
  return /\n__(gfx|gff|label|map|sfx|music)__\r?\n[^]*/.exec(new TextDecoder().decode(cart))?.[0] ?? "";
}
