// Times keystrokes in the built site.
//
//   npm run bench -- FILE.ll...
//
// In each file it changes a number in the first invoke that has one, back and forth. Each time is from the
// key's own timestamp to the end of the first frame that shows the result, so it includes the wait for
// that frame to begin.

import { readFileSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { Playground } from "../tests/playground";
import { Site } from "../tests/site";
import { defineNextPaint, summary, timeNextKey, typeAndTime } from "./keystrokes";

const TABS = ["State stores", "Assembly"];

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
