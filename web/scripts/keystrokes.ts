// What the benchmarks share: typing as a person does, and timing a key until its result is painted.

import type { JSHandle, Page } from "@playwright/test";

const WARM_UP = 10;
const KEYSTROKES = 50;
/** As a finger holds a key down. It also keeps this script off the cores while the frame is made. */
const HOLD_MS = 50;
/** Between keys, as a quick typist leaves. Now and then there is a longer pause, in which the link is packed. */
const pauseAfter = (keystroke: number) => (keystroke % 10 === 9 ? 270 : 50 + (keystroke % 17));

declare global {
  function nextPaint(): Promise<void>;
}

/** Runs in the page. A task posted from a frame callback runs once that frame has been laid out and painted. */
export function defineNextPaint() {
  const { port1, port2 } = new MessageChannel();
  const waiting: (() => void)[] = [];
  port1.onmessage = () => waiting.shift()?.();
  Object.assign(globalThis, {
    async nextPaint() {
      await new Promise(requestAnimationFrame);
      port2.postMessage(null);
      await new Promise<void>((resolve) => waiting.push(resolve));
    },
  });
}

/** Resolves once the next key has changed both the editor and the diff: in the diff, what `watched` matches. */
export function timeNextKey(page: Page, watched = /.*/s) {
  return page.evaluateHandle((watched) => {
    const pressed = new Promise<number>((resolve) =>
      window.addEventListener("keydown", (event) => resolve(event.timeStamp), { capture: true, once: true }),
    );
    const [editor, diff] = [".editor:not([hidden]) .cm-content", ".diff-rows"].map(
      async (selector, index) => {
        const element = document.querySelector(selector) as Element;
        const reads = [() => element.textContent, () => watched.exec(element.textContent ?? "")?.[0]];
        const before = reads[index]?.();
        await new Promise<void>((resolve) =>
          new MutationObserver((_, observer) => {
            if (reads[index]?.() === before) return;
            observer.disconnect();
            resolve();
          }).observe(element, { subtree: true, childList: true, characterData: true }),
        );
        await nextPaint();
        return performance.now() - (await pressed);
      },
    );
    return {
      editor: editor as Promise<number>,
      times: Promise.all([editor, diff]).then(([editor = 0, diff = 0]) => ({ editor, diff })),
    };
  }, watched);
}

/** Types a digit and deletes it, over and over. `startTimer` is called before each key. */
export async function typeAndTime<T>(
  page: Page,
  startTimer: (page: Page) => Promise<JSHandle<{ times: Promise<T> }>>,
) {
  const times: T[] = [];
  for (let keystroke = 0; keystroke < WARM_UP + KEYSTROKES; keystroke++) {
    const timer = await startTimer(page);
    await page.keyboard.press(keystroke % 2 ? "Backspace" : "7", { delay: HOLD_MS });
    times.push(await timer.evaluate((timer) => timer.times));
    await page.waitForTimeout(pauseAfter(keystroke));
  }
  return times.slice(WARM_UP);
}

export function summary(times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1);
  return `${at(0.5)} / ${at(0.95)} / ${at(1)}`;
}
