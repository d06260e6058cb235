// Opens each kind of link with an empty cache, from a host that gzips, over a throttled line.
//
//   npm run bench-first-view

import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { Playground } from "../tests/playground";
import { Site } from "../tests/site";

const TARGET_KB = 1200;
const ROUNDS = 3;
const PACKET_BYTES = 16_000;
const LINES = [
  { name: "1.6 Mbit/s", bytesPerMs: 200, latencyMs: 150 },
  { name: "10 Mbit/s", bytesPerMs: 1250, latencyMs: 40 },
];
/** How to get to each link, and what must be drawn for its view to count as shown. */
const LINKS: [string, (app: Playground) => Promise<unknown>, string[]][] = [
  ["A diff", (app) => app.tab("Assembly"), [".cell.added", ".cm-line"]],
  ["A run", (app) => app.press("Watch a throw"), [".run svg text", ".cm-line"]],
  ["A lesson", (app) => app.press("Start the lessons"), [".lesson-choices", ".run svg text"]],
  [
    "Other targets",
    (app) => app.pick("Lessons", /x64 and Linux/),
    [".lesson-choices", "[role=tabpanel] table"],
  ],
];

const site = await Site.start();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const gzipped = new Map<string, Buffer>();

/** All responses share one line. Returns the bytes that had been sent when the view showed. */
async function open(link: string, view: string[], { bytesPerMs, latencyMs }: (typeof LINES)[number]) {
  let freeAt = 0;
  const sent: { bytes: number; at: number }[] = [];
  site.send = async (file, plain, response) => {
    const body = gzipped.get(file) ?? gzipSync(plain, { level: 9 });
    gzipped.set(file, body);
    await sleep(latencyMs);
    response.setHeader("content-encoding", "gzip");
    for (let at = 0; at < body.length; at += PACKET_BYTES) {
      const packet = body.subarray(at, at + PACKET_BYTES);
      freeAt = Math.max(freeAt, performance.now()) + packet.length / bytesPerMs;
      await sleep(freeAt - performance.now());
      response.write(packet);
      sent.push({ bytes: packet.length, at: Date.now() });
    }
    response.end();
  };
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.goto(link, { waitUntil: "commit" });
  const isShown = (view: string[]) => view.every((it) => document.querySelector(it)) && performance.now();
  const shown = await page.waitForFunction(isShown, view, { timeout: 60_000 });
  const ms = Number(await shown.jsonValue());
  const shownAt = (await page.evaluate(() => performance.timeOrigin)) + ms;
  await context.close();
  return { ms, bytes: sent.reduce((sum, { bytes, at }) => sum + (at <= shownAt ? bytes : 0), 0) };
}

const links: [string, string, string[]][] = [["A first visit", site.url, [".cell.added", ".welcome"]]];
for (const [name, goThere, view] of LINKS) {
  const app = await new Playground(await browser.newPage()).open(site.url);
  await goThere(app);
  links.push([name, await app.link(), view]);
  await app.page.close();
}

console.log(`| Link | Fetched, in KB | ${LINES.map(({ name }) => `Seconds at ${name}`).join(" | ")} |`);
console.log(`|${" --- |".repeat(2 + LINES.length)}`);
let most = 0;
for (const [name, link, view] of links) {
  let kilobytes = 0;
  const times = [];
  for (const line of LINES) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push(await open(link, view, line));
    const { ms = 0, bytes = 0 } = rounds.sort((a, b) => a.ms - b.ms)[ROUNDS >> 1] ?? {};
    kilobytes = Math.max(kilobytes, ...rounds.map((it) => it.bytes / 1000));
    times.push(`${(ms / 1000).toFixed(1)} (the bytes alone: ${(bytes / line.bytesPerMs / 1000).toFixed(1)})`);
  }
  most = Math.max(most, kilobytes);
  console.log(`| ${name} | ${kilobytes.toFixed(0)} | ${times.join(" | ")} |`);
}
console.log(
  `\nTarget: at most ${TARGET_KB} KB. Measured: ${most.toFixed(0)} KB. ${most <= TARGET_KB ? "Met" : "MISSED"}.`,
);
await browser.close();
site.stop();
