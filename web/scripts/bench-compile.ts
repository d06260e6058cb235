// Times keystrokes in the source, which go through clang.
//
//   npm run bench-compile -- bank.cpp
//
// It changes the number in `take(20)`, back and forth, with that call on view in the state stores.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { Playground } from "../tests/playground";
import { Site } from "../tests/site";
import { defineNextPaint, summary, timeNextKey, typeAndTime } from "./keystrokes";

const TARGET_MS = 600;
const source = readFileSync(process.argv[2] ?? "", "utf8");

const site = await Site.start();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
await page.addInitScript(defineNextPaint);
const app = await new Playground(page).open(site.url);
await app.tab("State stores");

const start = performance.now();
await app.paste(source, "Source");
const first = performance.now() - start;

await app.source.getByText("20", { exact: true }).dblclick();
await page.keyboard.press("ArrowRight");
await app.settled();
const times = await typeAndTime(page, (page) => timeNextKey(page, /i32 207?\)/));

// A burst of keys, at a pace that has clang at work while most of them arrive.
const whileBusy: number[] = [];
await page.keyboard.press("End");
await page.keyboard.type(" //");
for (let key = 0; key < 50; key++) {
  const timer = await timeNextKey(page);
  await page.keyboard.press("7");
  whileBusy.push(await timer.evaluate(({ editor }) => editor));
  await page.waitForTimeout(150);
}

const diff = summary(times.map((time) => time.diff));
const verdict = Number.parseFloat(diff) <= TARGET_MS ? "met" : "MISSED";
console.log(`| In Chromium ${browser.version()} | Median / 95th percentile / worst, in ms | Target for the median |
| --- | --- | --- |
| Key to painted diff | ${diff} | ${TARGET_MS} ms: ${verdict} |
| Key to painted editor | ${summary(times.map((time) => time.editor))} | |
| The same, while clang is at work | ${summary(whileBusy)} | |
| The first compilation, with the download over loopback | ${first.toFixed(0)} | |`);
await browser.close();
site.stop();
