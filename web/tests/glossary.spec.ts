// Terms explain themselves on hover, focus and tap.

import { expect, expectAccessible, longFunction, sample, test } from "./fixtures";

test("a word in a sentence, an instruction in a diff and one in the editor explain themselves", async ({
  app,
}) => {
  const { page } = app;
  const tip = page.getByRole("tooltip");
  await app.paste(sample("clean.ll"));
  await app.tab("State stores");
  await app.panel.locator(".cell.right .t-keyword", { hasText: "invoke" }).first().hover();
  await expect(tip).toContainText("A call with two ways out.");

  await app.lines(".added").first().click();
  await app.explanation.locator(".term", { hasText: "record" }).hover();
  await expect(tip).toContainText("EXCEPTION_REGISTRATION");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(tip).toBeHidden();
  await expect(page.getByRole("row", { selected: true })).toBeVisible();

  await app.paste("define void @f() nounwind {\n  ret void\n}\n");
  await app.show("IR");
  await app.editor.getByText("nounwind").hover();
  await expect(tip).toContainText("never throws");
  await app.editor.getByText("nounwind").click();
  await expect(tip).toBeHidden();
  await page.keyboard.press("F1");
  await expect(tip).toContainText("never throws");
  await page.keyboard.press("End");
  await expect(tip).toBeHidden();
});

test("the keyboard reaches the terms of a chosen line, and each term is one stop at most", async ({
  app,
}) => {
  const { page } = app;
  await app.paste(longFunction(100));
  await app.tab("State stores");
  await page.getByRole("grid").focus();
  for (const key of ["n", "ArrowDown"]) await page.keyboard.press(key);
  await expect(page.getByRole("row", { selected: true })).toContainText("invoke");

  const focused = page.locator(".term:focus", { hasText: "invoke" });
  for (let presses = 0; presses < 12 && !(await focused.count()); presses++) await page.keyboard.press("Tab");
  await expect(focused).toHaveAccessibleDescription(/A call with two ways out/);
  const stops = await page.locator(".term[tabindex]").allInnerTexts();
  expect(stops).toEqual([...new Set(stops)]);
  await expectAccessible(page);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test("a tap shows an explanation inside the screen, and another hides it", async ({ app }) => {
    const tip = app.page.getByRole("tooltip");
    await app.paste(sample("clean.ll"));
    await app.tab("State stores");
    await app.lines(".added").first().tap();
    const terms = await app.explanation.locator(".term").all();
    expect(terms.length).toBeGreaterThan(1);
    for (const term of terms) {
      await term.tap();
      await expect(tip).toBeInViewport({ ratio: 1 });
      await term.tap();
      await expect(tip).toBeHidden();
    }
  });
});
