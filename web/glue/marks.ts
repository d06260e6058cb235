// The states on the source: ghost lines, badges and bands. They are decorations, so they are never part of the text.

import {
  type ChangeDesc,
  type EditorState,
  type Range,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  BlockType,
  Decoration,
  EditorView,
  GutterMarker,
  gutterLineClass,
  keymap,
  lineNumberWidgetMarker,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Editor } from "./editor";
import { Badges, type Band, bandElement, GhostLine, type Mark } from "./mark-shapes";
import { replaceWithoutTheBrowser } from "./replacing";

/** A mark, and where its lines have got to since it was made. */
interface Placed {
  mark: Mark;
  /** The text of its line, without the indentation. */
  from: number;
  to: number;
  /** Somewhere on a band's last line. */
  end: number;
}

/** Indices of marks, but for `runningLine`. */
interface Emphasis {
  lit: Uint32Array;
  chosen?: number;
  lastStore?: number;
  runningLine?: number;
  switchedOff?: Uint32Array;
}

const setMarks = StateEffect.define<Mark[]>();
const setEmphasis = StateEffect.define<Emphasis>();

function place(marks: Mark[], { doc }: EditorState): Placed[] {
  const textOf = (number: number) => {
    const { from, to, text } = doc.line(Math.min(number, doc.lines));
    return { from: to - (text.trimStart().length || to - from), to };
  };
  return marks.map((mark) => ({
    mark,
    ...textOf(mark.line),
    end: textOf(mark.shape === "band" ? mark.lastLine : mark.line).from,
  }));
}

/** A mark stays with the start of its line's text, and goes when all of that text has gone. */
function follow(placed: Placed[], changes: ChangeDesc) {
  const moved = placed.map(({ mark, from, to, end }) => ({
    mark,
    from: changes.mapPos(from, 1),
    to: changes.mapPos(to, -1),
    end: changes.mapPos(end, 1),
  }));
  return moved.filter(({ from, to }) => from < to);
}

const placedMarks = StateField.define<Placed[]>({
  create: () => [],
  update(placed, { effects, changes, docChanged, startState }) {
    const marks = effects.find((effect) => effect.is(setMarks))?.value;
    return marks ? place(marks, startState) : docChanged ? follow(placed, changes) : placed;
  },
});

const emphasis = StateField.define<Emphasis>({
  create: () => ({ lit: new Uint32Array() }),
  update: (before, { effects }) => effects.find((effect) => effect.is(setEmphasis))?.value ?? before,
});

const widgets = EditorView.decorations.compute([placedMarks], (state) => {
  const ranges: Range<Decoration>[] = [];
  const badgesAt = new Map<number, Mark[]>();
  for (const { mark, from } of state.field(placedMarks)) {
    const line = state.doc.lineAt(from);
    if (mark.shape === "ghost") {
      // Widgets at one place go by their side, which keeps them in the order of the marks.
      const [at, side] = mark.below ? [line.to, 2 + mark.index] : [line.from, mark.index - 9999];
      ranges.push(Decoration.widget({ widget: new GhostLine(mark), block: true, side }).range(at));
    } else badgesAt.set(line.to, [...(badgesAt.get(line.to) ?? []), mark]);
  }
  for (const [at, marks] of badgesAt)
    ranges.push(Decoration.widget({ widget: new Badges(marks), side: 1 }).range(at));
  return Decoration.set(ranges, true);
});

class GutterClass extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}
const [INSERTED, RUNNING] = [new GutterClass("inserted"), new GutterClass("running")];

const gutterMarks = [
  lineNumberWidgetMarker.of((_view, widget) => (widget instanceof GhostLine ? INSERTED : null)),
  gutterLineClass.compute([emphasis, "doc"], (state) => {
    const line = state.field(emphasis).runningLine;
    return line && line <= state.doc.lines
      ? RangeSet.of(RUNNING.range(state.doc.line(line).from))
      : RangeSet.empty;
  }),
];

/** Draws the bands in the text's left margin, and puts the emphasis on whichever marks are drawn. */
class Margin {
  readonly #element = document.createElement("div");
  #bands = new Map<Band, HTMLElement>();

  constructor(readonly view: EditorView) {
    // The badge at the start of each band stands in for it.
    this.#element.ariaHidden = "true";
    this.#element.className = "bands";
    view.scrollDOM.append(this.#element);
    this.#renew();
  }

  update({ state, startState, geometryChanged, viewportChanged }: ViewUpdate) {
    if (state.field(placedMarks) !== startState.field(placedMarks, false)) this.#renew();
    else if (
      geometryChanged ||
      viewportChanged ||
      state.field(emphasis) !== startState.field(emphasis, false)
    )
      this.#redraw();
  }

  destroy() {
    this.#element.remove();
  }

  #renew() {
    const bands = this.view.state
      .field(placedMarks)
      .flatMap(({ mark }) => (mark.shape === "band" ? [mark] : []));
    if (bands.length !== this.#bands.size || !bands.every((band) => this.#bands.has(band))) {
      this.#bands = new Map(bands.map((band) => [band, bandElement(band)]));
      this.#element.replaceChildren(...this.#bands.values());
    }
    const lanes = Math.max(0, ...bands.map((band) => band.lane + 1));
    this.view.scrollDOM.style.setProperty("--lanes", String(lanes));
    this.#redraw();
  }

  #redraw() {
    this.view.requestMeasure({ key: this, read: () => this.#measure(), write: (draw) => draw() });
  }

  #measure() {
    const { view } = this;
    const [left, half] = [view.contentDOM.offsetLeft, view.defaultLineHeight / 2];
    const textAt = (position: number) => {
      const line = view.lineBlockAt(position);
      return (Array.isArray(line.type) && line.type.find((part) => part.type === BlockType.Text)) || line;
    };
    const areas = view.state.field(placedMarks).flatMap(({ mark, from, end }) => {
      if (mark.shape !== "band") return [];
      const [first, last] = [textAt(from), textAt(Math.max(from, end))];
      const inset = first.from === last.from ? 2 : half + 1;
      return [
        {
          mark,
          top: view.documentPadding.top + first.top + inset,
          height: last.bottom - first.top - 2 * inset,
        },
      ];
    });
    return () => {
      this.#element.style.left = `${left}px`;
      for (const { mark, top, height } of areas)
        Object.assign(this.#bands.get(mark)?.style ?? {}, { top: `${top}px`, height: `${height}px` });
      this.#emphasise();
    };
  }

  #emphasise() {
    const { lit, chosen, lastStore, switchedOff } = this.view.state.field(emphasis);
    const relatives = new Set(lit);
    for (const element of this.view.scrollDOM.querySelectorAll<HTMLElement>("[data-mark]")) {
      const index = Number(element.dataset.mark);
      element.classList.toggle("related", relatives.has(index));
      element.classList.toggle("last-store", index === lastStore);
      element.classList.toggle("switched-off", switchedOff?.includes(index) ?? false);
      element.classList.toggle("chosen", index === chosen);
      if (element.role) element.ariaPressed = String(index === chosen);
    }
  }
}

export class SourceMarks {
  readonly #view: EditorView;

  /** The first two callbacks get the index of a mark, or nothing. `onStep` gets whether to go forwards. */
  constructor(
    editor: Editor,
    onPoint: (index?: number) => void,
    onChoose: (index?: number) => void,
    onStep: (forwards: boolean) => void,
  ) {
    const step = (forwards: boolean) => (view: EditorView) => {
      onStep(forwards);
      return view.state.field(placedMarks).length > 0;
    };
    const keys = keymap.of([
      { key: "Alt-ArrowDown", run: step(true) },
      { key: "Alt-ArrowUp", run: step(false) },
      {
        key: "Escape",
        run() {
          onChoose();
          return false;
        },
      },
    ]);
    this.#view = editor.extend([
      placedMarks,
      emphasis,
      widgets,
      replaceWithoutTheBrowser,
      gutterMarks,
      ViewPlugin.fromClass(Margin),
      keys,
    ]);

    const onMark = (type: string, handle: (index: number, event: Event) => void) =>
      this.#view.scrollDOM.addEventListener(type, (event) => {
        const mark = event.target instanceof Element && event.target.closest<HTMLElement>("[data-mark]");
        if (mark) handle(Number(mark.dataset.mark), event);
      });
    // Choosing a mark neither moves the cursor nor brings up a phone's keyboard.
    onMark("mousedown", (_, event) => event.preventDefault());
    onMark("click", (index) => onChoose(index));
    onMark("mousemove", (index) => onPoint(index));
    onMark("mouseout", () => onPoint());
  }

  /** Takes a list of `Mark`s as JSON, for the text as it is now. The line being typed stays where it is. */
  show(json: string) {
    const view = this.#view;
    const cursorTop = () =>
      view.hasFocus ? view.coordsAtPos(view.state.selection.main.head)?.top : undefined;
    const [before, frame] = [cursorTop(), view.scrollDOM.getBoundingClientRect()];
    view.dispatch({ effects: setMarks.of(JSON.parse(json)) });
    if (before !== undefined && before >= frame.top && before < frame.bottom)
      view.scrollDOM.scrollTop += (cursorTop() ?? before) - before;
  }

  emphasise(lit: Uint32Array, chosen?: number, lastStore?: number, runningLine?: number, off?: Uint32Array) {
    // The arrays are views of the wasm program's memory, and good only during this call.
    const now = { lit: lit.slice(), chosen, lastStore, runningLine, switchedOff: off?.slice() };
    this.#view.dispatch({ effects: setEmphasis.of(now) });
  }

  /** Scrolls the editor, and never the page, as little as it takes to show a mark's line with its ghosts. */
  reveal(index: number, evenUnderPointer: boolean) {
    const [view, scroller] = [this.#view, this.#view.scrollDOM];
    const placed = view.state.field(placedMarks).find(({ mark }) => mark.index === index);
    if (!placed || (!evenUnderPointer && scroller.matches(":hover"))) return;
    const { top, bottom } = view.lineBlockAt(placed.from);
    const margin = 2 * view.defaultLineHeight;
    scroller.scrollTop = Math.min(
      Math.max(scroller.scrollTop, bottom + margin - scroller.clientHeight),
      top - margin,
    );
  }
}
