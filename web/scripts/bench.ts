// Times keystrokes in the built site.
//
//   npm run bench -- FILE.ll...
//
// In each file it changes a number in the first invoke that has one, back and forth. Each time is from the
// key's own timestamp to the end of the first frame that shows the result, so it includes the wait for
// that frame to begin.

import { readFileSync } from "node:fs";
import { chromium, type JSHandle, type Page } from "@playwright/test";
import { Playground } from "../tests/playground";
import { Site } from "../tests/site";

const TABS = ["State stores", "Assembly"];
const WARM_UP = 10;
const KEYSTROKES = 50;
/** As a finger holds a key down. It also keeps this script off the cores while the frame is made. */
const HOLD_MS = 50;
/** Between keys, as a quick typist leaves. Now and then there is a longer pause, in which the link is packed. */
const pauseAfter = (keystroke: number) => (keystroke % 10 === 9 ? 270 : 50 + (keystroke % 17));

declare function nextPaint(): Promise<void>;

/** Runs in the page. A task posted from a frame callback runs once that frame has been laid out and painted. */
function defineNextPaint() {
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

/** Resolves once the next key has changed both the editor and the diff. */
function timeNextKey(page: Page) {
  return page.evaluateHandle(() => {
    const pressed = new Promise<number>((resolve) =>
      window.addEventListener("keydown", (event) => resolve(event.timeStamp), { capture: true, once: true }),
    );
    const [editor, diff] = [".editor:not([hidden]) .cm-content", ".diff-rows"].map(async (selector) => {
      const element = document.querySelector(selector) as Element;
      const before = element.textContent;
      await new Promise<void>((resolve) =>
        new MutationObserver((_, observer) => {
          if (element.textContent === before) return;
          observer.disconnect();
          resolve();
        }).observe(element, { subtree: true, childList: true, characterData: true }),
      );
      await nextPaint();
      return performance.now() - (await pressed);
    });
    return { times: Promise.all([editor, diff]).then(([editor = 0, diff = 0]) => ({ editor, diff })) };
  });
}

async function measure(app: Playground, text: string, tab: string) {
  const { page } = app;
  const { 0: upToNumber = "", index = 0 } = /^.* invoke .*i32 (?:noundef )?[1-9](?=\))/m.exec(text) ?? {};
  if (!upToNumber) throw new Error("The file has no invoke with a number to change.");
  await app.paste(text);
  await app.tab(tab);
  await app.editor.focus();
  await page.keyboard.press("ControlOrMeta+Home");
  for (const _ of text.slice(0, index).matchAll(/\n/g)) await page.keyboard.press("ArrowDown");
  for (const _ of upToNumber) await page.keyboard.press("ArrowRight");
  await app.settled();
  return typeAndTime(page, timeNextKey);
}

/** The least that the browser takes: a key in a text box on an otherwise empty page. */
async function measureBareBox(page: Page) {
  await page.setContent("<textarea autofocus></textarea>");
  await page.locator("textarea").focus();
  return typeAndTime<number>(page, () =>
    page.evaluateHandle(() => ({
      times: new Promise<KeyboardEvent>((resolve) =>
        window.addEventListener("keydown", resolve, { once: true }),
      ).then(async (key) => {
        await new Promise((resolve) => window.addEventListener("input", resolve, { once: true }));
        await nextPaint();
        return performance.now() - key.timeStamp;
      }),
    })),
  );
}

/** Types a digit and deletes it, over and over. `startTimer` is called before each key. */
async function typeAndTime<T>(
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

function summary(times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1);
  return `${at(0.5)} / ${at(0.95)} / ${at(1)}`;
}

function verdict(lines: number, median: number) {
  const target = lines < 1000 ? 16 : lines < 10_000 ? 100 : undefined;
  return target ? `${target} ms: ${median <= target ? "met" : "MISSED"}` : "";
}

const site = await Site.start();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
console.log(
  `Keystroke to paint in Chromium ${browser.version()}, in ms (median / 95th percentile / worst)\n`,
);
console.log("| Lines | Tab | Editor | Diff | Target for the median |\n| ---: | --- | --- | --- | --- |");
const context = await browser.newContext({ viewport: { width: 1366, height: 768 } });
await context.addInitScript(defineNextPaint);
console.log(
  `| 1 | A bare text box, for scale | ${summary(await measureBareBox(await context.newPage()))} | | |`,
);
for (const file of process.argv.slice(2)) {
  const text = readFileSync(file, "utf8");
  for (const tab of TABS) {
    const page = await context.newPage();
    const times = await measure(await new Playground(page).open(site.url), text, tab);
    const [editor, diff] = [times.map((time) => time.editor), times.map((time) => time.diff)].map(summary);
    const lines = text.split("\n").length;
    console.log(
      `| ${lines} | ${tab} | ${editor} | ${diff} | ${verdict(lines, Number.parseFloat(diff ?? ""))} |`,
    );
    await page.close();
  }
}
await browser.close();
site.stop();
