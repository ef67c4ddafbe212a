// Colours and indentation for PICO-8's Lua. All that needs a parser is the language server's.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface State {
  /** What ends the long string or comment that is open. */
  closer: string;
  style: string;
  depth: number;
}

const keywords = new Set("and break do else elseif end for function goto if in local not or repeat return then until while".split(" "));
const constants = new Set(["true", "false", "nil"]);
const opening = new Set(["function", "do", "then", "repeat", "{", "("]);
const closing = new Set(["end", "until", "elseif", "}", ")"]);

function continueLong(stream: StringStream, state: State): string {
  if (stream.skipTo(state.closer)) {
    stream.pos += state.closer.length;
    state.closer = "";
  } else {
    stream.skipToEnd();
  }
  return state.style;
}

export function luaLanguage(apiNames: Set<string>): StreamLanguage<State> {
  return StreamLanguage.define<State>({
    name: "lua",
    startState: () => ({ closer: "", style: "", depth: 0 }),
    token(stream, state) {
      if (state.closer) return continueLong(stream, state);
      if (stream.eatSpace()) return null;
      const long = stream.match(/^(--)?\[(=*)\[/) as RegExpMatchArray | null;
      if (long) {
        Object.assign(state, { closer: `]${long[2]}]`, style: long[1] ? "comment" : "string" });
        return continueLong(stream, state);
      }
      if (stream.match(/^(--|\/\/).*/)) return "comment";
      if (stream.match(/^#include\s.*/)) return "keyword";
      if (stream.match(/^(["'])(\\.|(?!\1).)*\1?/)) return "string";
      if (stream.match(/^(0x[\da-f.]*|0b[01.]*|\d+\.?\d*|\.\d+)/i)) return "number";
      if (stream.match(/^[.:]+\w*/)) return null;
      if (!stream.match(/^\w+/)) stream.next();
      const word = stream.current();
      state.depth = Math.max(state.depth + Number(opening.has(word)) - Number(closing.has(word)), 0);
      return keywords.has(word) ? "keyword" : constants.has(word) ? "number" : apiNames.has(word) ? "builtin" : null;
    },
    indent: (state, after, context) =>
      state.closer ? null : Math.max(state.depth - Number(/^(end|else|elseif|until)\b|^[})]/.test(after)), 0) * context.unit,
    languageData: { commentTokens: { line: "--" }, indentOnInput: /^\s*(end|else|elseif|until|\})$/ },
  });
}

export const luaColours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, color: "var(--pink)" },
    { tag: tags.comment, color: "var(--tan)" },
    { tag: [tags.number, tags.string], color: "var(--sky)" },
    { tag: tags.standard(tags.variableName), color: "var(--lime)" },
  ]),
);
