// `test` with the site served and open. Any test fails if the page throws, logs an error (as the browser
// does for a breach of the Content-Security-Policy) or asks another origin for anything.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { inCrates, Playground } from "./playground";
import { Site } from "./site";

export { sample, samplePath } from "./playground";
export { expect };

type Fixtures = {
  site: Site;
  /** The page, open on its first example. */
  app: Playground;
  /** Opens a link as someone else would: with no storage and no history. */
  openFresh: (url: string) => Promise<Playground>;
  /** Watches a context for the faults above. */
  watch: (context: BrowserContext) => void;
};

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const site = await Site.start();
    await use(site);
    site.stop();
  },
  watch: async ({ site }, use) => {
    const faults: string[] = [];
    await use((context) => {
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("request", (request) => {
        if (new URL(request.url()).origin !== new URL(site.url).origin) faults.push(request.url());
      });
    });
    expect(faults).toEqual([]);
  },
  app: async ({ page, site, watch }, use) => {
    watch(page.context());
    await use(await new Playground(page).open(site.url));
  },
  openFresh: async ({ browser, watch }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (url) => {
      const context = await browser.newContext();
      contexts.push(context);
      watch(context);
      return new Playground(await context.newPage()).open(url);
    });
    for (const context of contexts) await context.close();
  },
});

/** No finding of axe's at all, in the page as it is now. */
export async function expectAccessible(page: Page) {
  // Preloading would fetch the style sheet again, from a script, and find nothing that matters here.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze();
  const findings = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.failureSummary} ${node.html}`),
  );
  expect(findings).toEqual([]);
}

/** A function in which each of `calls` calls needs a state store. */
export function longFunction(calls: number, name = "long") {
  const call = (n: number) =>
    `b${n}:\n  invoke void @step(i32 ${n}) to label %b${n + 1} unwind label %cleanup_number_${n % 2}`;
  const pad = (n: number) =>
    `cleanup_number_${n}:\n  %p${n} = cleanuppad within none []\n  cleanupret from %p${n} unwind to caller`;
  return `target triple = "i686-pc-windows-msvc"
declare void @step(i32)
declare i32 @__CxxFrameHandler3(...)
define void @${name}() personality ptr @__CxxFrameHandler3 {
${Array.from({ length: calls }, (_, n) => call(n)).join("\n")}
b${calls}:
  ret void
${pad(0)}
${pad(1)}
}
`;
}

/** C, and C++ too, that prints one word. */
export const program = (word: string) => `#include <stdio.h>\nint main() {\n  puts("${word}");\n}\n`;

/** A link with any settings, made as the manual says. */
export function fragment(ir: string, settings: object) {
  const dictionary = readFileSync(inCrates("link/src/dictionary-v1.txt"));
  return `#v1.${deflateSync(`${JSON.stringify(settings)}\n${ir}`, { dictionary }).toString("base64url")}`;
}
