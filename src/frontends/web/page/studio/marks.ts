// What an editor shows besides its text: breakpoints, the line of an error, and where the game is.
import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter, keymap, lineNumbers } from "@codemirror/view";
import { make } from "../shared/dom.ts";
import type { Breakpoint, Statement } from "./workbench.ts";

class BreakpointMarker extends GutterMarker {
  readonly trigger: string;

  constructor(trigger: string) {
    super();
    this.trigger = trigger;
  }

  override toDOM(): Node {
    return make("span", { className: this.trigger ? "breakpoint conditional" : "breakpoint", title: this.trigger }, "●");
  }
}

export const setBreakpoints = StateEffect.define<Breakpoint[]>();

const breakpointField = StateField.define<RangeSet<BreakpointMarker>>({
  create: () => RangeSet.empty,
  update(markers, { changes, effects, newDoc }) {
    const all = effects.find((effect) => effect.is(setBreakpoints))?.value as Breakpoint[] | undefined;
    if (!all) return markers.map(changes);
    const inText = all.filter(({ line }) => line <= newDoc.lines);
    return RangeSet.of(inText.map(({ line, trigger }) => new BreakpointMarker(trigger).range(newDoc.line(line).from)), true);
  },
});

export function breakpointsIn(state: EditorState): Breakpoint[] {
  const all: Breakpoint[] = [];
  state.field(breakpointField).between(0, state.doc.length, (from, _to, { trigger }) => {
    all.push({ line: state.doc.lineAt(from).number, trigger });
  });
  return all;
}

export function breakpointMargin(onChange: (all: Breakpoint[]) => void): Extension {
  const toggle = (view: EditorView, position: number, asks: boolean): boolean => {
    const line = view.state.doc.lineAt(position).number;
    const all = breakpointsIn(view.state);
    const old = all.find((each) => each.line === line);
    const trigger = asks ? prompt("Stop here when? Such as:\nif hp<0\nhits 5\nlog x is {x}", old?.trigger) : "";
    if (trigger === null) return true;
    const next = [...all.filter((each) => each.line !== line), ...(old && !asks ? [] : [{ line, trigger }])];
    view.dispatch({ effects: setBreakpoints.of(next) });
    onChange(next);
    return true;
  };
  const domEventHandlers = {
    click: (view: EditorView, line: { from: number }, event: Event) => toggle(view, line.from, (event as MouseEvent).shiftKey),
  };
  return [
    breakpointField,
    gutter({ class: "breakpoints", markers: (view) => view.state.field(breakpointField), renderEmptyElements: true, domEventHandlers }),
    lineNumbers({ domEventHandlers }),
    keymap.of([{
      key: "F9",
      run: (view) => toggle(view, view.state.selection.main.head, false),
      shift: (view) => toggle(view, view.state.selection.main.head, true),
    }]),
  ];
}

export const setPlaces = StateEffect.define<{ errorLine?: number; statement?: Statement }>();

export const placeMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const places = effects.find((effect) => effect.is(setPlaces))?.value;
    if (!places) return marks.map(changes);
    const lineAt = (number: number) => newDoc.line(Math.min(Math.max(number, 1), newDoc.lines));
    const all = [];
    if (places.errorLine) all.push(Decoration.line({ class: "error-line" }).range(lineAt(places.errorLine).from));
    if (places.statement) {
      const line = lineAt(places.statement.line);
      const to = Math.min(line.from + places.statement.to, line.to);
      all.push(Decoration.line({ class: "stop-line" }).range(line.from));
      if (line.from + places.statement.from < to) all.push(Decoration.mark({ class: "statement" }).range(line.from + places.statement.from, to));
    }
    return Decoration.set(all, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
