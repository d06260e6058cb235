// The main job: paste, switch personality, read the diffs, share them.

import { expect, longFunction, sample, test } from "./fixtures";
import type { Playground } from "./playground";

const DIFFS = ["Registration", "State stores", "Assembly"];

async function readDiffs(app: Playground) {
  const diffs = [];
  for (const tab of DIFFS) {
    await app.tab(tab);
    const [left, right] = [
      await app.lines(".left").allInnerTexts(),
      await app.lines(".right").allInnerTexts(),
    ];
    diffs.push({ left, right, added: (await app.lines(".added").allInnerTexts()).join("\n") });
  }
  return diffs;
}

test("paste, switch personality, read the diffs, and see the same from the link", {
  tag: "@main-path",
}, async ({ app, openFresh }) => {
  await app.pasteAt(app.panel, sample("clean.ll"));
  await expect(app.page.getByRole("combobox", { name: "Function" })).toHaveValue("work(int)");
  expect((await app.link()).length).toBeLessThan(1200);
  const [asWritten] = await readDiffs(app);
  expect(asWritten?.added).toContain("__ehhandler$");

  await app.choose("SEH + cookie");
  const diffs = await readDiffs(app);
  expect(diffs[0]?.added).toMatch(/__security_cookie.*_except_handler4.*fs:\[0\]/s);
  expect(diffs[1]?.added).toContain("store i32 2, ptr record.state");
  expect(diffs[2]?.added).toMatch(/mov fs:\[0\], /);
  expect(diffs[2]?.left.join("\n")).not.toContain("fs:");

  const link = await app.link();
  await expect(app.page).toHaveURL(link);
  const other = await openFresh(link);
  await expect(other.page.getByRole("radio", { name: "SEH + cookie" })).toBeChecked();
  await expect(other.page.getByRole("tab", { selected: true })).toHaveText("Assembly");
  expect(await other.text()).toBe(sample("clean.ll"));
  expect(await readDiffs(other)).toEqual(diffs);
});

test("it opens on an example that fits 1280 by 720 in every diff", async ({ app }) => {
  await app.page.setViewportSize({ width: 1280, height: 720 });
  await expect(app.source).toContainText("Guard guard;");
  for (const tab of DIFFS) {
    await app.tab(tab);
    await expect(app.lines(".added").first()).toBeInViewport();
    const overflow = await app.page
      .getByRole("grid")
      .evaluate((grid) => grid.scrollHeight - grid.clientHeight);
    expect(overflow, tab).toBe(0);
  }
});

test("a personality switch is a diff of its own, with notes on what it loses", async ({ app }) => {
  await app.pick("Examples", "__try and __except");
  await expect(app.page.getByRole("tab", { name: "Rewrite" })).toHaveCount(0);
  await app.choose("C++");
  await app.tab("Rewrite");
  await expect(app.lines(".added").filter({ hasText: "catchpad" })).toBeVisible();
  await expect(app.panel.locator(".line-note").first()).toContainText("filter");
});

test("a store has a reason, and lights its call in every pane", async ({ app }) => {
  await app.tab("State stores");
  await app.lines(".added").hover();
  await expect(app.explanation).toContainText("step may throw");
  await expect(app.lines(".right.lit")).toContainText(["store i32 0", "invoke"]);
  await expect(app.source.locator(".lit")).toHaveText(/^ {2}step\(\);/);
  await app.show("IR");
  await app.lines(".added").hover();
  await expect(app.editor.locator(".lit")).toContainText("invoke");

  await app.tab("Assembly");
  await app.editor.getByText("invoke", { exact: true }).hover();
  await expect(app.lines(".right.lit").last()).toContainText(/call.*step/);
});

test("results follow typing, and stay as stale while there is an error", { tag: "@main-path" }, async ({
  app,
  browserName,
}) => {
  await app.paste(`; naïve 😀\n${sample("clean.ll")}`);
  const line = app.lines().filter({ hasText: "%outer = alloca" });
  await line.dblclick();
  // Firefox's driver makes two single clicks of that.
  if (browserName === "firefox") await line.dispatchEvent("dblclick");
  await expect(app.editor).toBeFocused();
  await app.page.keyboard.type("%fresh = alloca i64\n");
  await expect(app.lines().filter({ hasText: "%fresh = alloca i64" })).toBeVisible();

  await app.page.keyboard.insertText("bogus\n");
  await expect(app.panel).toContainText("Stale");
  await expect(app.lines().filter({ hasText: "%fresh" })).toBeVisible();
  await expect(app.editor.locator(".cm-lintRange-error")).toHaveText("bogus");

  await app.page.keyboard.press("ControlOrMeta+End");
  await app.page.getByRole("list", { name: "Problems" }).getByRole("button").first().click();
  await expect(app.editor).toBeFocused();
  await app.page.keyboard.type("; ");
  await expect(app.panel).not.toContainText("Stale");
});

test("the function picker changes every diff", async ({ app }) => {
  await app.pick("Examples", "A throw, start to finish");
  await expect(app.lines().first()).toContainText("@main");
  await app.page.getByRole("combobox", { name: "Function" }).selectOption("inner()");
  await expect(app.lines().first()).toContainText("@inner");
  await app.show("IR");
  await expect(app.editor.getByText("?inner@@").first()).toBeInViewport();
});

test("copying and downloading give the exact text, whatever the view", async ({ app }) => {
  const exact = "ptr addrspace(257) null";
  await expect(app.panel).not.toContainText(exact);
  expect(await app.copied(() => app.pick("More", "Copy the function on the right"))).toContain(exact);
  const file = await app.downloaded(() => app.pick("More", "Download the module on the right"));
  expect(file.name).toMatch(/\.ll$/);
  expect(file.text).toMatch(/target triple.*addrspace\(257\)/s);

  await app.switchOn("More", "Exact text");
  await expect(app.panel).toContainText(exact);
});

test("assembly has two syntaxes, folded directives and another personality to compare", async ({ app }) => {
  await app.tab("Assembly");
  await expect(app.panel).toContainText("mov ebp, esp");
  await expect(app.panel).not.toContainText(".globl");
  await app.pick("More", "Unfold all lines");
  await expect(app.panel).toContainText(".globl");

  await app.choose("AT&T");
  await expect(app.panel).toContainText("%fs:0");
  await app.page.getByRole("combobox", { name: "Compare with" }).selectOption("SEH");
  await expect(app.lines(".removed").filter({ hasText: "_except_handler3" }).first()).toBeVisible();
});

test("a long diff draws only a window of its rows, and scrolls to all of them", async ({ app }) => {
  await app.paste(longFunction(1000));
  await app.tab("State stores");
  const grid = app.page.getByRole("grid");
  expect(Number(await grid.getAttribute("aria-rowcount"))).toBeGreaterThan(2000);
  expect(await grid.getByRole("row").count()).toBeLessThan(200);

  // Whenever the window moves, the view must hold still.
  const topRow = (afterScrolling = 0) =>
    grid.evaluate((grid, pixels) => {
      if (pixels) grid.scrollBy(0, pixels);
      const { left, top } = grid.getBoundingClientRect();
      return Number(document.elementFromPoint(left + 5, top + 5)?.closest(".row")?.ariaRowIndex);
    }, afterScrolling);
  for (let step = 0; step < 12; step++) {
    // In one go, so that this is the row before the page has had a chance to move its window.
    const before = await topRow(300);
    await grid.evaluate(() => new Promise(requestAnimationFrame));
    await app.settled();
    expect(await topRow()).toBe(before);
  }
  expect(await topRow()).toBeGreaterThan(140);

  await grid.press("End");
  await expect(grid.getByRole("row", { selected: true })).toHaveAttribute(
    "aria-rowindex",
    (await grid.getAttribute("aria-rowcount")) ?? "",
  );
  await expect(app.lines().filter({ hasText: "(i32 999)" })).toBeInViewport();
  await grid.press("Home");
  await expect(app.lines().filter({ hasText: "define" })).toBeInViewport();
});
