// Syntax colours for the editors, worked out for the visible lines only.

import type { Range, Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

/** Gives start, end and class for each token of a line, in UTF-16 units. The class indexes `CLASSES`. */
export type Tokenizer = (line: string) => Uint32Array;

// In the order of `TokenKind` in the protocol crate.
const CLASSES = [
  "plain",
  "keyword",
  "type",
  "local",
  "global",
  "label",
  "number",
  "string",
  "attribute",
  "comment",
];
const MARKS = CLASSES.map((name) => Decoration.mark({ class: `t-${name}` }));
const mark = (name: string) => MARKS[CLASSES.indexOf(name)] ?? null;
/** The rest of a longer line stays plain. */
const LONGEST_LINE = 2000;

/** `recolour` is given the marks as they were before an update. */
function colouring(
  colour: (view: EditorView) => DecorationSet,
  recolour: (update: ViewUpdate, marks: DecorationSet) => DecorationSet,
) {
  const create = (view: EditorView) => ({
    marks: colour(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.marks = recolour(update, this.marks);
    },
  });
  return ViewPlugin.define(create, { decorations: (plugin) => plugin.marks });
}

export function irColouring(tokenize: Tokenizer) {
  const marksBetween = (doc: Text, start: number, end: number) => {
    const marks: Range<Decoration>[] = [];
    for (let number = doc.lineAt(start).number; number <= doc.lineAt(end).number; number++) {
      const line = doc.line(number);
      const tokens = tokenize(line.text.slice(0, LONGEST_LINE));
      for (let at = 0; at < tokens.length; at += 3) {
        const [from = 0, to = 0, kind = 0] = tokens.subarray(at, at + 3);
        marks.push((MARKS[kind] as Decoration).range(line.from + from, line.from + to));
      }
    }
    return marks;
  };
  const colour = ({ state, viewport }: EditorView) =>
    Decoration.set(marksBetween(state.doc, viewport.from, viewport.to));
  // No token spans lines, so typing within a line leaves the others as they are.
  return colouring(colour, ({ view, changes, startState, state, viewportMoved }, marks) => {
    const changed: number[] = [];
    changes.iterChangedRanges((_from, _to, from, to) => changed.push(from, to));
    const line = state.doc.lineAt(changed[0] ?? 0);
    const isWithinLine = state.doc.lines === startState.doc.lines && changed.every((at) => at <= line.to);
    if (viewportMoved || !isWithinLine) return colour(view);
    const add = marksBetween(state.doc, line.from, line.to);
    return marks.map(changes).update({ add, filter: () => false, filterFrom: line.from, filterTo: line.to });
  });
}

const SOURCE_TOKENS = {
  comment: /\/\/.*|\/\*.*?\*\//,
  string: /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'/,
  attribute: /^\s*#\s*\w+/,
  keyword:
    /\b(?:__except|__finally|__leave|__try|break|case|catch|class|const|continue|default|delete|do|else|extern|for|goto|if|new|noexcept|return|static|struct|switch|template|throw|try|typedef|virtual|volatile|while)\b/,
  type: /\b(?:auto|bool|char|double|float|int|long|short|unsigned|void)\b/,
  number: /\b\d\w*/,
};

/** Colours need no parser, so a few patterns do. */
export function sourceColouring() {
  const groups = Object.entries(SOURCE_TOKENS).map(([name, { source }]) => `(?<${name}>${source})`);
  const matcher = new MatchDecorator({
    regexp: new RegExp(groups.join("|"), "g"),
    decoration: ({ groups = {} }) => mark(Object.keys(groups).find((name) => groups[name]) ?? ""),
  });
  return colouring(
    (view) => matcher.createDeco(view),
    (update, marks) => matcher.updateDeco(update, marks),
  );
}
