// Explains a term of the glossary on hover, focus or tap. A term is a word that a sentence has marked,
// or a coloured token in a listing or an editor. A few listeners serve them all, so drawing and typing
// cost nothing more.

/** Gives a term's title and meaning, with code in backquotes, or nothing if it is no term. */
type LookUp = (text: string, isCode: boolean) => string[];

const CANDIDATES = ".term, .t-keyword, .t-attribute, .t-global, .t-string";
/** These do something else when pointed at or pressed. styles/glossary.css leaves their terms unmarked. */
const CONTROLS = "button, a, label, summary, td, .toast, .run-log, .cm-lintRange, svg";
/** The pointer often rests on code for other reasons, so code waits longer. */
const DELAY_MS = { term: 150, token: 600 };
const MARGIN = 8;

export function explainTerms(lookUp: LookUp) {
  const tip = document.body.appendChild(document.createElement("div"));
  Object.assign(tip, { id: "term-tip", role: "tooltip", ariaLive: "polite", popover: "manual" });
  let [shown, pointed]: (Element | undefined)[] = [];
  let timer = 0;

  const entryOf = (term: Element) => lookUp(term.textContent ?? "", !term.matches("span.term"));
  const termAt = (target: EventTarget | null | undefined) => {
    const term = target instanceof Element ? target.closest(CANDIDATES) : null;
    return term && !term.closest(CONTROLS) && entryOf(term).length > 0 ? term : undefined;
  };

  function show(term?: Element) {
    clearTimeout(timer);
    if (shown) tip.hidePopover();
    shown?.removeAttribute("aria-describedby");
    shown = term?.isConnected ? term : undefined;
    if (!shown) return;
    const [title = "", meaning = ""] = entryOf(shown);
    tip.replaceChildren(withCode("strong", title), withCode("p", meaning));
    // An editor undoes any change to its own elements.
    if (shown.matches(".term")) shown.setAttribute("aria-describedby", tip.id);
    tip.showPopover();
    place(tip, shown);
  }

  const listen = <Name extends keyof DocumentEventMap>(
    name: Name,
    listener: (event: DocumentEventMap[Name]) => void,
  ) => document.addEventListener(name, listener, { capture: true });

  let lastTarget: EventTarget | null = null;
  listen("pointermove", (event) => {
    if (event.pointerType === "touch" || event.buttons) return;
    if (shown?.matches(".term") && isOver(tip, event)) return;
    const term = event.target === lastTarget ? pointed : termAt(event.target);
    lastTarget = event.target;
    if (term === pointed) return;
    pointed = term;
    show();
    if (term)
      timer = window.setTimeout(() => show(term), term.matches(".term") ? DELAY_MS.term : DELAY_MS.token);
  });
  listen("pointerup", ({ target, pointerType }) => {
    const term = termAt(target);
    if (pointerType === "mouse") show(term?.matches(".term") ? term : undefined);
    else show(term === shown ? undefined : term);
  });
  listen("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(":focus-visible") && !target.contains(shown ?? null))
      show(termAt(target));
  });
  listen("scroll", ({ target }) => {
    if (!shown || !(target instanceof Node) || !target.contains(shown)) return;
    // Focus may itself have scrolled its term into view.
    if (shown === document.activeElement) place(tip, shown);
    else show();
  });
  listen("keydown", (event) => {
    if (event.key === "Escape" && shown) event.stopPropagation();
    if (event.key === "Tab") offerTabStops((term) => termAt(term) && entryOf(term)[0]);
    const term = event.key === "F1" ? termAt(elementAtCursor()) : undefined;
    if (term) event.preventDefault();
    show(term);
  });
}

/** Only the first use of each term on view is a stop, however long the page is. */
function offerTabStops(titleOf: (term: Element) => string | undefined) {
  const seen = new Set<string>();
  for (const term of document.querySelectorAll<HTMLElement>(".term")) {
    const title = term.closest("[role=grid]") || !term.checkVisibility() ? undefined : titleOf(term);
    if (title && !seen.has(title)) term.tabIndex = 0;
    else if (term !== document.activeElement) term.removeAttribute("tabindex");
    if (title) seen.add(title);
  }
}

/** At the start of a word, the cursor may count as being at the end of the text before it. */
function elementAtCursor() {
  const { focusNode: node, focusOffset: offset = 0 } = getSelection() ?? {};
  const next = node instanceof Text ? offset === node.length && node.nextSibling : node?.childNodes[offset];
  return next instanceof Element ? next : node?.parentElement;
}

function withCode(tag: string, text: string) {
  const element = document.createElement(tag);
  const code = (textContent: string) => Object.assign(document.createElement("code"), { textContent });
  element.append(...text.split("`").map((part, index) => (index % 2 ? code(part) : part)));
  return element;
}

/** Below the term if there is room, or else above, and always on the screen. */
function place(tip: HTMLElement, term: Element) {
  const { left, top, bottom } = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tip;
  const { clientWidth, clientHeight } = document.documentElement;
  const within = (wanted: number, most: number) => `${Math.max(MARGIN, Math.min(wanted, most - MARGIN))}px`;
  const y = bottom + height + 2 * MARGIN <= clientHeight ? bottom + MARGIN / 2 : top - height - MARGIN / 2;
  tip.style.left = within(left, clientWidth - width);
  tip.style.top = within(y, clientHeight - height);
}

/** The pointer may move on to an explanation, for the sake of those who magnify the screen. */
function isOver(tip: Element, { clientX: x, clientY: y }: PointerEvent) {
  const { left, top, right, bottom } = tip.getBoundingClientRect();
  return x >= left && x <= right && y >= top - MARGIN && y <= bottom + MARGIN;
}
