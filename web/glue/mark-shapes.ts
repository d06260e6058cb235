// How each mark on the source is drawn. All that it says goes into the page as text.

import { WidgetType } from "@codemirror/view";

/** As `to_json` in ../src/input/marks/drawn.rs writes it. */
interface Common {
  index: number;
  line: number;
  /** Null for a link or an unlink. */
  state: number | null;
  /** The class that gives the state's colours. */
  colour: string;
  /** With code in backticks. */
  label: string;
}
type Ghost = Common & { shape: "ghost"; below: boolean; indent: string; code: string };
type Calls = Common & { shape: "calls"; canRaise: boolean };
export type Band = Common & { shape: "band"; lastLine: number; lane: number };
export type Mark = Ghost | Calls | Band;

function span(className: string, ...children: (Node | string)[]) {
  const element = Object.assign(document.createElement("span"), { className });
  element.append(...children);
  return element;
}

function handle(element: HTMLElement, mark: Mark) {
  element.dataset.mark = String(mark.index);
  element.title = `${mark.shape === "ghost" ? `${mark.code} ` : ""}${mark.label.replaceAll("`", "")}`;
  return element;
}

/** It is no stop for Tab, which leaves the editor. The keyboard steps through the marks instead. */
function button(element: HTMLElement, mark: Mark) {
  return Object.assign(handle(element, mark), { role: "button", ariaLabel: element.title, tabIndex: -1 });
}

const isSame = (a: Mark | undefined, b: Mark) => a === b || JSON.stringify(a) === JSON.stringify(b);

export class GhostLine extends WidgetType {
  constructor(readonly mark: Ghost) {
    super();
  }

  override eq(other: GhostLine) {
    return isSame(other.mark, this.mark);
  }

  override get estimatedHeight() {
    return 18;
  }

  toDOM() {
    const { indent, code, state, colour, label } = this.mark;
    const [before = "", after = ""] = state === null ? [code] : code.split(String(state));
    const number = state === null ? "" : span(`badge store ${colour}`, String(state));
    const comment = label.split("`").map((part, index) => (index % 2 ? span("name", part) : part));
    return button(
      span("ghost", indent, before, number, after, span("comment", " // ", ...comment)),
      this.mark,
    );
  }
}

/** Those at the end of one line: its calls, and the scopes that it opens. */
export class Badges extends WidgetType {
  constructor(readonly marks: Mark[]) {
    super();
  }

  override eq({ marks }: Badges) {
    return (
      marks.length === this.marks.length && this.marks.every((mark, index) => isSame(marks[index], mark))
    );
  }

  toDOM() {
    const badge = (mark: Mark) => {
      const kind = mark.shape !== "calls" ? "pad" : mark.canRaise ? "call" : "call harmless";
      return button(span(`badge ${kind} ${mark.colour}`, String(mark.state)), mark);
    };
    return span("line-badges", ...this.marks.map(badge));
  }
}

export function bandElement(band: Band) {
  const element = handle(span(`band ${band.colour}`), band);
  element.style.setProperty("--lane", String(band.lane));
  return element;
}
