// The Run tab.

import { expect, expectAccessible, sample, test } from "./fixtures";
import type { Playground } from "./playground";

const sentence = (app: Playground) => app.page.getByRole("status", { name: "What happens at this step" });
const verdict = (app: Playground) => app.page.getByRole("status", { name: "What the switches change" });
const drawing = (app: Playground) => app.panel.getByRole("img", { name: /^Frames/ });
const position = (app: Playground) => app.panel.locator(".run-position");

async function key(app: Playground, name: string) {
  const before = await position(app).getAttribute("data-step");
  await app.page.keyboard.press(name);
  await expect(position(app)).not.toHaveAttribute("data-step", before ?? "");
}

async function runSnippet(app: Playground) {
  await app.paste(sample("clean.ll"));
  await app.tab("Run");
  await expect(sentence(app)).toContainText("step throws int");
}

test("throw from a pasted snippet, step to the catch and back, and reopen that step", {
  tag: "@main-path",
}, async ({ app, openFresh }) => {
  await app.paste(sample("clean.ll"));
  await app.tab("State stores");
  const secondStep = app.panel.locator(".cell.right", { hasText: /invoke.*step/ }).nth(1);
  await secondStep.hover();
  await secondStep.getByRole("button", { name: "Throw here" }).click();

  await expect(app.page.getByRole("tab", { name: "Run" })).toHaveAttribute("aria-selected", "true");
  await expect(sentence(app)).toContainText("step throws int");
  await expect(app.panel.locator(".run-ir")).toContainText(/invoke.*step.*%add/);

  const seen = [];
  while (!(await sentence(app).innerText()).includes("calls catch (int)")) {
    await key(app, "ArrowRight");
    seen.push(await sentence(app).innerText());
  }
  expect(seen).toContain(
    "The record holds state 2, which is inside a try that covers states 1–2, and catch (int) accepts int.",
  );
  await expect(drawing(app)).toHaveAccessibleName(
    /work in state 3 \(Guard outer alive\) \(Guard inner destroyed\), step, .*catch block/,
  );

  await key(app, "ArrowLeft");
  await expect(sentence(app)).toHaveText(seen.at(-2) ?? "");
  await key(app, "p");
  await expect(sentence(app)).toContainText("destroy inner");
  await expect(app.panel.locator("tr[aria-current]")).toContainText("destroy inner");
  await key(app, "Shift+ArrowRight");

  const fresh = await openFresh(await app.link());
  await expect(fresh.panel).toHaveText((await app.panel.textContent()) ?? "");
});

test("a store that is switched off is exposed, and the switch travels in the link", async ({
  app,
  openFresh,
}) => {
  await runSnippet(app);
  await app.press("What if…");
  await app.page.getByRole("switch", { name: /Stores state 0 before step/ }).click();
  await expect(verdict(app)).toContainText("Nothing changes");
  await expectAccessible(app.page);
  await app.page.keyboard.press("Escape");
  await app.press("Run that");
  await expect(verdict(app)).toContainText("where it should find state 0");

  const fresh = await openFresh(await app.link());
  await expect(verdict(fresh)).toHaveText((await verdict(app).textContent()) ?? "");
  await fresh.press("Put it back");
  await expect(verdict(fresh)).toHaveCount(0);
});

test("the form chooses arguments and what a call does", async ({ app }) => {
  await runSnippet(app);
  await app.press("Scenario");
  await app.page.getByRole("textbox", { name: "n", exact: true }).fill("7");
  await app.page.keyboard.press("Enter");
  await expect(app.panel.locator(".run-story")).toContainText("work(7)");
  const call = app.page.getByRole("group", { name: /^step, line/ }).first();
  await call.getByRole("combobox").selectOption("throws a type that no catch block names");
  await expectAccessible(app.page);
  await app.page.keyboard.press("Escape");
  await app.press("To the end");
  await expect(sentence(app)).toHaveText(
    "The outer frame has caught an object of a type that no catch block names, and the run is over.",
  );
});

test("the timeline and play move through the run, and the drawing can be saved", async ({ app }) => {
  await runSnippet(app);
  await app.page.getByRole("slider", { name: "Timeline" }).fill("4");
  await expect(sentence(app)).toContainText("links its record");
  await expect(app.panel.locator(".head.changed")).toBeVisible();
  const saved = await app.downloaded(() => app.press("Save the drawing as SVG"));
  expect(saved.text).toContain("SavedESP");

  await app.page.getByRole("combobox", { name: "Speed" }).selectOption("Fast");
  await app.press("Play");
  await expect(sentence(app)).toContainText("the run is over", { timeout: 30_000 });
  await expect(app.page.getByRole("button", { name: "Play" })).toBeVisible();
});

test("an endless loop stops at the limit, and can be stepped back through", async ({ app }) => {
  await app.paste(`target triple = "i686-pc-windows-msvc"
define i32 @main() {
  br label %again
again:
  br label %again
}`);
  await app.tab("Run");
  await expect(sentence(app)).toContainText("limit of 20,000,000 steps", { timeout: 60_000 });
  await key(app, "Shift+ArrowLeft");
  await expect(position(app)).toHaveAttribute("data-step", "20000000");
});

test("on a phone it fits, and stepping leaves the page where it is", async ({ app }) => {
  await app.page.setViewportSize({ width: 390, height: 844 });
  await app.tab("Run");
  const scrolled = await app.page.evaluate(() => scrollY);
  await key(app, "n");
  await expect(app.page.locator(".cm-line.lit").first()).toBeAttached();
  await expectAccessible(app.page);
  const page = await app.page.evaluate(() => [scrollY, document.documentElement.scrollWidth]);
  expect(page).toEqual([scrolled, 390]);
  expect(await drawing(app).evaluate((svg) => svg.getBoundingClientRect().right)).toBeLessThanOrEqual(390);
});
