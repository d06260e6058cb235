// CodeMirror, cut down to what the page needs. Lines count from 1, and 0 means none.

import type { Diagnostic } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import { StyleModule } from "style-mod";
import { irColouring, sourceColouring, type Tokenizer } from "./colouring";
import { editing } from "./loading";
import { observeSize } from "./size";

// CodeMirror mounts its styles in a <style> element, which our Content-Security-Policy forbids.
// A constructed sheet is allowed, and the layer lets our own rules win.
const mounted = new Set<StyleModule>();
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [sheet];
StyleModule.mount = (_root, modules) => {
  const known = mounted.size;
  for (const module of [modules].flat()) mounted.add(module);
  if (mounted.size > known)
    sheet.replaceSync(`@layer {${[...mounted].map((module) => module.getRules()).join("")}}`);
};

const lightLine = StateEffect.define<number>();
const LIT = Decoration.line({ class: "lit" });
const litLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const line = effects.find((effect) => effect.is(lightLine))?.value;
    if (line === undefined) return marks.map(changes);
    return line >= 1 && line <= newDoc.lines
      ? Decoration.set(LIT.range(newDoc.line(line).from))
      : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** One change that the user made. */
class Edit {
  /** Start and end of each replaced range, last range first, so that they can be applied in turn. */
  readonly ranges: Uint32Array;
  readonly insertions: string[] = [];
  /** Nothing of the earlier text was kept. */
  readonly replacesAll: boolean;
  readonly newLength: number;
  readonly #after: Text;

  constructor({ changes, startState, state }: ViewUpdate) {
    const ranges: number[] = [];
    changes.iterChanges((from, to, _from, _to, inserted) => {
      ranges.push(to, from);
      this.insertions.push(inserted.toString());
    });
    this.ranges = Uint32Array.from(ranges.reverse());
    this.insertions.reverse();
    const { from, to } = startState.selection.main;
    this.newLength = state.doc.length;
    this.replacesAll = this.newLength === 0 || to - from === startState.doc.length;
    this.#after = state.doc;
  }

  text() {
    return this.#after.toString();
  }
}

// An editor that only follows another pane scrolls by itself. On a phone it would otherwise drag the page down to it.
const followQuietly = EditorView.scrollHandler.of((view, { head }, { y, yMargin }) => {
  if (view.hasFocus) return false;
  const [{ top, bottom }, scroller] = [view.lineBlockAt(head), view.scrollDOM];
  const least = y === "start" ? top : bottom + yMargin - scroller.clientHeight;
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), top - yMargin);
  return true;
});

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension[];
  readonly #resizes: ResizeObserver;
  #isLocked = false;
  #problems: Diagnostic[] = [];
  #marked: Diagnostic[] = [];
  #setDiagnostics?: Awaited<typeof editing>["setDiagnostics"];

  /** Without a tokenizer, the text is coloured as C++. */
  constructor(
    parent: Element,
    label: string,
    hint: string,
    tokenize: Tokenizer | undefined,
    onEdit: (edit: Edit) => void,
    onCursor: (line: number) => void,
    onPoint: (line: number) => void,
  ) {
    const cursorLine = (state: EditorState) => state.doc.lineAt(state.selection.main.head).number;
    this.#extensions = [
      tokenize ? irColouring(tokenize) : [sourceColouring(), EditorView.lineWrapping],
      lineNumbers(),
      highlightSpecialChars(),
      placeholder(hint),
      litLine,
      EditorState.changeFilter.of(() => !this.#isLocked),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      followQuietly,
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit(new Edit(update));
        if (update.docChanged || update.selectionSet) onCursor(cursorLine(update.state));
      }),
      EditorView.domEventHandlers({
        mousemove({ clientY }, view) {
          onPoint(view.state.doc.lineAt(view.lineBlockAtHeight(clientY - view.documentTop).from).number);
        },
        mouseleave: () => onPoint(0),
      }),
    ];
    this.#view = new EditorView({ parent, extensions: [...this.#extensions] });
    editing.then(({ extension, setDiagnostics }) => {
      this.extend(extension);
      this.#setDiagnostics = setDiagnostics;
      this.#underline(this.#marked);
    });
    // A problem that appears below takes room from the editor, and must not hide the line being typed.
    this.#resizes = observeSize(
      parent,
      () => this.hasFocus() && this.#view.dispatch({ scrollIntoView: true }),
    );
  }

  /** Adds to what the editor does, for this text and for those that are loaded later. */
  extend(extension: Extension) {
    this.#extensions.push(extension);
    this.#view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
    return this.#view;
  }

  /** Starts afresh with another text. This is not an edit. */
  load(doc: string) {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
    this.#marked = [];
  }

  /** A locked editor takes no edits. */
  lock(isLocked: boolean) {
    this.#isLocked = isLocked;
    this.#view.contentDOM.ariaReadOnly = String(isLocked);
  }

  light(line: number) {
    this.#view.dispatch({ effects: lightLine.of(line) });
  }

  scrollTo(line: number, toTop: boolean) {
    const { doc } = this.#view.state;
    // The text must not move under the pointer.
    if (line < 1 || line > doc.lines || (!toTop && this.#view.scrollDOM.matches(":hover"))) return;
    const where = toTop ? ({ y: "start", yMargin: 0 } as const) : { yMargin: 40 };
    this.#view.dispatch({ effects: EditorView.scrollIntoView(doc.line(line).from, where) });
  }

  /** Puts the cursor at a column of a line, both from 1, and the keyboard with it. */
  goTo(line: number, column: number) {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    const anchor = from + [...text.slice(0, 2 * column)].slice(0, Math.max(0, column - 1)).join("").length;
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.#view.focus();
  }

  hasFocus() {
    return this.#view.hasFocus;
  }

  /** Collects a problem for `markProblems`. */
  addProblem(from: number, to: number, severity: Diagnostic["severity"], message: string) {
    const { length } = this.#view.state.doc;
    this.#problems.push({ from: Math.min(from, length), to: Math.min(to, length), severity, message });
  }

  /** Underlines the collected problems in place of the earlier ones. */
  markProblems() {
    this.#underline(this.#problems.splice(0));
  }

  #underline(problems: Diagnostic[]) {
    const { state } = this.#view;
    // The text may have shrunk while the means to underline it were on their way.
    const inText = problems.filter(({ to }) => to <= state.doc.length);
    if (this.#setDiagnostics && problems.length + this.#marked.length > 0)
      this.#view.dispatch(this.#setDiagnostics(state, inText));
    this.#marked = problems;
  }

  destroy() {
    this.#resizes.disconnect();
    this.#view.destroy();
  }
}
