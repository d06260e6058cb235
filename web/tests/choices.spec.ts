// What the user has chosen outlasts edits and reloads, and is what leaves the page.

import { readFileSync } from "node:fs";
import { expect, fragment, longFunction, test } from "./fixtures";
import { inCrates, type Playground } from "./playground";

const chosen = (app: Playground) => app.page.getByRole("row", { selected: true }).locator(".right > code");

test("lines chosen in an opened fold outlast an edit, a reload and the link", async ({ app, openFresh }) => {
  await app.paste(longFunction(20));
  await app.page.getByRole("row").filter({ hasText: "unchanged lines" }).first().click();
  await app.lines().filter({ hasText: "(i32 9)" }).click();
  await app
    .lines()
    .filter({ hasText: "(i32 10)" })
    .click({ modifiers: ["Shift"] });
  const lines = [/\(i32 9\)/, "b10:", /\(i32 10\)/];
  await expect(chosen(app)).toHaveText(lines);

  await app.editor.getByText("b1:", { exact: true }).click();
  await app.page.keyboard.press("End");
  await app.page.keyboard.insertText("\n  call void @step(i32 99)");
  await expect(app.lines().filter({ hasText: "(i32 99)" })).toHaveCount(1);
  await expect(chosen(app)).toHaveText(lines);
  await expect(chosen(await openFresh(await app.link()))).toHaveText(lines);
  await app.page.reload();
  await expect(chosen(app)).toHaveText(lines);

  // Another function above does not take the view from the chosen lines.
  await (await app.show("IR")).press("ControlOrMeta+Home");
  await app.page.keyboard.insertText(longFunction(1, "above").split("(...)\n")[1] ?? "");
  await expect(app.page.getByRole("combobox", { name: "Function" })).toContainText("above");
  await app.settled();
  await expect(chosen(app)).toHaveText(lines);
});

test("a link names its step, which is found though the count is wrong", async ({ site, openFresh }) => {
  const settings = { tab: "run", run: { step: 1 }, step_name: "throw#1" };
  const app = await openFresh(`${site.url}${fragment(longFunction(2), settings)}`);
  const sentence = (app: Playground) => app.page.getByRole("status", { name: "What happens at this step" });
  await expect(sentence(app)).toContainText("throws");
  await app.panel.locator(".run").press("Shift+ArrowLeft");
  await app.panel.locator(".run").press("Shift+ArrowLeft");
  await app.settled();
  const other = await openFresh(await app.link());
  await expect(other.panel).toHaveText((await app.panel.textContent()) ?? "");
});

test("an embed has the chosen state and the text size, and stays an embed", async ({ app, openFresh }) => {
  await app.pick("Lessons", /^2\./);
  await app.tab("Tables");
  await app.panel.getByRole("button", { name: /^State 0/ }).click();
  await app.tab("Run");
  await app.tab("Tables");
  await app.within("View", () => app.choose("Large"));
  const code = await app.copied(() => app.pick("Share", "Copy the embed code"));

  const embed = await openFresh(/src="(.*)"/.exec(code)?.[1] ?? "");
  await expect(embed.panel.getByRole("button", { pressed: true })).toHaveAccessibleName(/^State 0/);
  await embed.drop("other.ll", longFunction(1));
  await expect(embed.page.getByRole("link", { name: "Open in trylevel" })).toBeVisible();
  await expect(embed.page.locator("html")).toHaveAttribute("data-size", "large");
});

test("Markdown and SVG have the view's folds, choice, badges and notes", async ({ app }) => {
  const markdown = () => app.copied(() => app.pick("More", /^Copy .*as Markdown/));
  const slide = async () => (await app.downloaded(() => app.pick("More", /^Save .*as SVG/))).text;
  await app.paste(readFileSync(inCrates("engine/tests/engine/nest.ll"), "utf8"));
  await app.choose("SEH");
  await app.tab("Rewrite");
  const folds = async () => (await markdown()).match(/^@@/gm)?.length ?? 0;
  const before = await folds();
  await app.panel.locator(".fold").first().click();
  expect(await folds()).toBe(before - 1);
  expect((await markdown()).match(/^# +(Note|Warning): /gm)).toHaveLength(7);
  expect((await slide()).match(/(Note|Warning):/g)).toHaveLength(7);

  await app.paste(longFunction(1));
  await app.tab("State stores");
  const shapes = await app.page.evaluate(
    (text) => {
      const svg = new DOMParser().parseFromString(text, "image/svg+xml");
      return [...svg.querySelectorAll("rect[rx]")].map((badge) => {
        if (Number(badge.getAttribute("rx")) < 4) return "square";
        return badge.getAttribute("stroke") === "none" ? "filled" : "outlined";
      });
    },
    await slide(),
  );
  expect(new Set(shapes)).toEqual(new Set(["filled", "outlined", "square"]));
  await app.lines(".added").click();
  await app.page.keyboard.press("Shift+ArrowDown");
  expect(await markdown()).toMatch(/^\+\+\+.*\n\+ +store i32 0.*● .*0\n +invoke.*○ .*0\n```\n$/m);
});

test("every view that can be printed says so, and prints no buttons", async ({ app }) => {
  await app.paste(longFunction(30));
  await app.page.evaluate(() => {
    window.print = () => document.body.toggleAttribute("data-printed", true);
  });
  for (const tab of ["State stores", "Tables", "Graph"]) {
    await app.tab(tab);
    if (tab === "State stores") await app.lines().filter({ hasText: "(i32 1)" }).click();
    await app.page.evaluate(() => document.body.removeAttribute("data-printed"));
    await app.pick("More", "Print");
    await expect(app.page.locator("body")).toHaveAttribute("data-printed");
    await app.page.emulateMedia({ media: "print" });
    await expect(app.page.locator("button:visible:not(:has(code))")).toHaveText([tab]);
    await app.page.emulateMedia({ media: "screen" });
  }
});

test("a tall graph is printed on no more pages than it fills", async ({ app }) => {
  await app.paste(longFunction(30));
  await app.tab("Graph");
  await app.page.emulateMedia({ media: "print" });
  const { y = 0, height = 0 } = (await app.panel.locator("svg.graph").boundingBox()) ?? {};
  const pdf = await app.page.pdf({ width: "1366px", height: "1000px" });
  expect(height).toBeGreaterThan(2000);
  expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(Math.ceil((y + height) / 1000));
});
