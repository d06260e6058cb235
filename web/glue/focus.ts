/** Gives the keyboard to the first element that matches, and scrolls nothing. */
export function focus(selector: string) {
  document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
}
