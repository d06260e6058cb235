// Keyboard, screen reader, dark, reduced motion and a phone.

import { expect, expectAccessible, sample, test } from "./fixtures";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ app }) => {
    const { page } = app;
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await app.pick("Examples", "Nested scopes");
    await app.lines(".added").first().click();
    await app.press("Share");
    await expectAccessible(page);

    await app.choose("SEH");
    await app.tab("Assembly");
    await app.press("Examples");
    await expectAccessible(page);

    await page.keyboard.press("Escape");
    await app.paste(sample("explorer-ir-pane.ll"));
    await page.keyboard.insertText("\ndefine oops");
    await app.settled();
    await expectAccessible(page);
  });
}

test("the theme follows the system unless the user chooses", async ({ app }) => {
  const background = () => app.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await app.page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  await app.press("View");
  await app.choose("Light");
  expect(await background()).toBe(light);
});

test("nothing moves for those who ask for less motion", async ({ app }) => {
  await app.link();
  const toast = app.page.locator(".toast");
  await expect(toast).not.toHaveCSS("animation-duration", "0s");
  await app.page.emulateMedia({ reducedMotion: "reduce" });
  await app.link();
  await expect(toast).toHaveCSS("animation-duration", "0s");
});

test("the keyboard alone gets from the top of the page to a line's reason and back to its IR", async ({
  app,
}) => {
  const { page } = app;
  const tabTo = async (selector: string) => {
    for (let presses = 0; presses < 40 && !(await page.locator(`${selector}:focus`).count()); presses++) {
      await page.keyboard.press("Tab");
    }
    await expect(page.locator(`${selector}:focus`)).toBeVisible();
  };
  await tabTo("[popovertarget=examples]");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Try and catch" })).toBeVisible();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveTitle(/^Try and catch/);

  // This passes through the editor, which must let go.
  await tabTo("[role=tab]");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Registration");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "State stores" })).toBeFocused();
  await app.settled();

  await tabTo("[role=grid]");
  await page.keyboard.press("n");
  await expect(page.getByRole("row", { selected: true })).toContainText("store i32 0");
  await expect(app.explanation).toContainText("parse may throw");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(app.editor).toBeFocused();
  await expect(app.editor.locator(".lit")).toContainText("invoke");
});

test("at 390 pixels everything is one column, and nothing scrolls sideways", async ({ app }) => {
  const { page } = app;
  await page.setViewportSize({ width: 390, height: 844 });
  await app.choose("SEH");
  for (const tab of await page.getByRole("tab").allInnerTexts()) {
    await app.tab(tab);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).toBe(390);
  }
  await app.tab("State stores");
  await expect(app.lines(".left").first()).toBeHidden();
  await app.lines(".added").first().click();
  await expect(app.explanation).toContainText("the record must hold 0");
  await expect(app.explanation).toBeInViewport({ ratio: 0.9 });
  await expectAccessible(page);

  await app.press("Share");
  await expect(page.locator("#share")).toBeInViewport({ ratio: 1 });
});
