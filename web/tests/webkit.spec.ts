// The main path in WebKitGTK, which has Safari's engine. Playwright drives only its own build of
// WebKit, so this goes through WebDriver. It needs a display: `xvfb-run` gives one.

import { createRequire } from "node:module";
import { test as base, expect } from "@playwright/test";
import { Builder, By, Key, until, type WebDriver } from "selenium-webdriver";
import type * as remote from "selenium-webdriver/remote";
import { program, sample } from "./fixtures";
import { Site } from "./site";

// The package's types know these modules only by the names that `require` takes.
const require = createRequire(import.meta.url);
const { DriverService }: typeof remote = require("selenium-webdriver/remote");
const findFreePort: () => Promise<number> = require("selenium-webdriver/net/portprober").findFreePort;

const PATIENCE_MS = 120_000;

const test = base.extend<{ webkit: WebDriver }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  webkit: async ({}, use) => {
    const [site, port] = [await Site.start(), await findFreePort()];
    const service = new DriverService("WebKitWebDriver", { port, args: [`--port=${port}`], loopback: true });
    const builder = new Builder().usingServer(await service.start());
    const webkit = await builder.withCapabilities({ browserName: "MiniBrowser" }).build();
    await webkit.manage().window().setRect({ width: 1366, height: 800 });
    await webkit.get(site.url);
    await use(webkit);
    await webkit.quit();
    await service.kill();
    site.stop();
  },
});

const find = (webkit: WebDriver, by: By) => webkit.wait(until.elementLocated(by), PATIENCE_MS);

async function click(webkit: WebDriver, text: string) {
  await find(webkit, By.xpath(`(//*[@role="tab"] | //label)[normalize-space() = "${text}"]`)).click();
}

async function paste(webkit: WebDriver, text: string) {
  await find(webkit, By.css(".cell"));
  await webkit.executeScript((text: string) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
  }, text);
}

function expectShown(webkit: WebDriver, selector: string) {
  const read = (selector: string) =>
    [...document.querySelectorAll(selector)].map((it) => it.textContent).join("\n");
  return expect.poll(() => webkit.executeScript<string>(read, selector), { timeout: PATIENCE_MS });
}

test("paste, switch personality, read the diffs, and see the same from the link", async ({ webkit }) => {
  await paste(webkit, sample("clean.ll"));
  await click(webkit, "SEH + cookie");
  await click(webkit, "State stores");
  await expectShown(webkit, ".cell.added").toContain("store i32 2, ptr record.state");
  await click(webkit, "Assembly");
  await expectShown(webkit, ".cell.added").toMatch(/__security_cookie.*mov\s+fs:\[0\], /s);

  await webkit.navigate().refresh();
  await expectShown(webkit, "[role=tab][aria-selected=true]").toBe("Assembly");
  await expectShown(webkit, ".cell.added").toMatch(/__security_cookie.*mov\s+fs:\[0\], /s);
});

test("C++ is compiled in the page, and runs to its end", async ({ webkit }) => {
  await paste(webkit, program("from WebKit"));
  await click(webkit, "Run");
  await expectShown(webkit, ".run").toContain("puts");
  await find(webkit, By.css(".run")).sendKeys(Key.END);
  await expectShown(webkit, "[aria-label=Output]").toContain("from WebKit");
});
