export function observeSize(element: Element, onResize: () => void) {
  const observer = new ResizeObserver(() => onResize());
  observer.observe(element);
  return observer;
}
