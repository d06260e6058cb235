// Syntax colours for the editors, worked out for the visible lines only.

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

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

function colouring(colour: (view: EditorView) => ReturnType<typeof Decoration.set>) {
  const create = (view: EditorView) => ({
    marks: colour(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.marks = colour(update.view);
    },
  });
  return ViewPlugin.define(create, { decorations: (plugin) => plugin.marks });
}

export function irColouring(tokenize: Tokenizer) {
  return colouring(({ state: { doc }, viewport }) => {
    const marks = new RangeSetBuilder<Decoration>();
    for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
      const line = doc.line(number);
      const tokens = tokenize(line.text.slice(0, LONGEST_LINE));
      for (let at = 0; at < tokens.length; at += 3) {
        const [from = 0, to = 0, kind = 0] = tokens.subarray(at, at + 3);
        marks.add(line.from + from, line.from + to, MARKS[kind] as Decoration);
      }
    }
    return marks.finish();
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

/** C and C++ are only shown, never compiled here, so a few patterns do. */
export function sourceColouring() {
  const groups = Object.entries(SOURCE_TOKENS).map(([name, { source }]) => `(?<${name}>${source})`);
  const matcher = new MatchDecorator({
    regexp: new RegExp(groups.join("|"), "g"),
    decoration: ({ groups = {} }) => mark(Object.keys(groups).find((name) => groups[name]) ?? ""),
  });
  return colouring((view) => matcher.createDeco(view));
}
