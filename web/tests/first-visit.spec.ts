// The first screen, the input that folds away, and the manual.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, sample, test } from "./fixtures";
import type { Playground } from "./playground";
import { DIST } from "./site";

const welcome = ({ page }: Playground) => page.getByRole("region", { name: "Welcome" });

test("a first visit says what this is, a link does not, and Help says it again", async ({
  app,
  openFresh,
}) => {
  await expect(welcome(app)).toContainText("32-bit Windows");
  await expectAccessible(app.page);
  await expect(welcome(await openFresh(await app.link()))).toHaveCount(0);

  await app.lines(".added").first().hover();
  await expect(welcome(app)).toBeVisible();
  await app.tab("Tables");
  await expect(welcome(app)).toHaveCount(0);
  await app.tab("Registration");
  await expect(welcome(app)).toHaveCount(0);

  await app.pick("Help", "Start the lessons");
  await expect(app.page.getByRole("region", { name: "Lesson" })).toContainText(/1 of \d+/);
  await expect(app.page.getByRole("radiogroup", { name: "Personality" })).toHaveCount(0);
});

test("Watch a throw is ready to step, with the machine's details folded away", async ({ app }) => {
  await app.press("Watch a throw");
  await expect(app.panel.locator(".run-narration")).toContainText("searching");
  await app.page.keyboard.press("End");
  await expect(app.panel.getByRole("group", { name: "Output" })).toHaveText("destroyed\ncaught 42");

  await expect(app.panel.getByRole("group", { name: "Assembly" })).toHaveCount(0);
  await app.press("Assembly");
  await app.press("Registers");
  await expect(app.panel.getByRole("region", { name: "Registers" })).toContainText("esp");
  await expectAccessible(app.page);
});

test("Paste your own gives an empty editor that takes IR too", async ({ app }) => {
  await app.press("Paste your own C++ or IR");
  await expect(app.source).toBeFocused();
  await expect(app.panel).toContainText("Try your own code");
  await app.pasteAt(app.source, sample("clean.ll"));
  await expect(app.lines(".left").first()).toContainText("@work");
});

test("sound IR folds the input away, Enter brings it back, and typing never folds it", async ({ app }) => {
  const editor = await app.show("IR");
  await editor.press("ControlOrMeta+a");
  await app.pasteAt(editor, sample("clean.ll"));
  await expect(editor).toBeHidden();
  await expect(app.strip).toBeFocused();
  await expectAccessible(app.page);

  await app.page.keyboard.press("Enter");
  await expect(editor).toBeFocused();
  await editor.press("ControlOrMeta+a");
  await editor.press("Delete");
  await editor.pressSequentially("define void @f() { ret void }");
  await expect(app.lines().first()).toContainText("@f");
  await expect(editor).toBeFocused();

  // What the page folded, it unfolds for an error, and for a source.
  await app.pasteAt(app.panel, sample("clean.ll"));
  await expect(app.strip).toBeVisible();
  await app.pasteAt(app.panel, sample("clean.ll").replace("alloca", "aloca"));
  await expect(app.page.getByRole("list", { name: "Problems" })).toBeVisible();
  await app.pasteAt(app.panel, sample("clean.ll"));
  await expect(app.strip).toBeVisible();
  await app.pick("Examples", "Try and catch");
  await expect(app.source).toBeVisible();
});

test("the personality and the badges explain themselves", async ({ app }) => {
  for (const [menu, says] of [
    ["Personality", "_except_handler4"],
    ["Legend", "state store"],
  ] as const) {
    await app.within(menu, async () => {
      await expect(app.page.locator(":popover-open")).toContainText(says);
      await expectAccessible(app.page);
    });
  }
});

test("the manual opens from the welcome, under the page's policy, and fits a phone", async ({
  app,
  site,
}) => {
  expect(site.served.join()).not.toContain("manual");
  const opened = app.page.context().waitForEvent("page");
  await app.page.getByRole("link", { name: "Read the manual" }).click();
  const manual = await opened;
  await expect(manual.getByRole("heading", { level: 1 })).toHaveText("Using the page");
  await expectAccessible(manual);
  const policy = ({ page } = app) => page.locator("meta[http-equiv]").getAttribute("content");
  await expect(manual.locator("meta[http-equiv]")).toHaveAttribute("content", (await policy()) ?? "none");

  await manual.setViewportSize({ width: 390, height: 844 });
  await manual.getByRole("link", { name: "About trylevel" }).click();
  await expect(manual.getByRole("main").getByRole("img").first()).not.toHaveJSProperty("naturalWidth", 0);
  expect(await manual.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("the manual has every page of the docs, and each of its links leads somewhere", () => {
  const files = readdirSync(DIST);
  const read = (file: string) => readFileSync(join(DIST, file), "utf8");
  const docs = readdirSync(join(DIST, "../docs")).filter((file) => file.endsWith(".md"));
  const pages = [...docs, "readme.md"].map((file) => `manual-${file.replace(/md$/, "html")}`);
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/<\w[^<>]* (?:href|src)="(?!https:|\.\/")([^"#]*)#?([^"]*)"/g)]
      .map(([, file, anchor]) => ({ page, file: file || page, anchor }))
      .filter(
        ({ file, anchor }) => !files.includes(file) || (anchor && !read(file).includes(`id="${anchor}"`)),
      ),
  );
  expect(broken).toEqual([]);
});
