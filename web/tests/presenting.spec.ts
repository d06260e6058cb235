// Run at the Projector size.

import { expect, expectAccessible, test } from "./fixtures";
import type { Playground } from "./playground";

const position = (app: Playground) => app.panel.locator(".run-position");
const event = async (app: Playground) => Number(/\d+/.exec(await position(app).innerText()));

async function expectPresenting(app: Playground) {
  await app.page.setViewportSize({ width: 1280, height: 720 });
  for (const part of ["[data-pane=source]", ".run-stack", ".run-narration", ".run-output"]) {
    await expect(app.page.locator(part)).toBeInViewport({ ratio: 1 });
  }
  for (const part of [".top-choices", ".tab-bar", ".run-log", ".run-tables"]) {
    await expect(app.page.locator(part)).toBeHidden();
  }
  await expect(app.page.locator("html")).toHaveCSS("font-size", /^23\b/);
}

test("presenting shows four things, steps with a clicker, and travels", async ({ app, openFresh }) => {
  await app.press("Watch a throw");
  await app.press("View");
  await app.page.getByRole("radio", { name: "Projector" }).click();
  await expectPresenting(app);
  await expectAccessible(app.page);

  const start = await event(app);
  const keys = { PageDown: 1, Space: 2, ArrowDown: 3, ArrowRight: 4, PageUp: 3, ArrowLeft: 2 };
  for (const [key, offset] of Object.entries(keys)) {
    await app.page.keyboard.press(key);
    await expect.poll(() => event(app), key).toBe(start + offset);
  }
  await app.source.press("PageDown");
  await expect.poll(() => event(app)).toBe(start + 3);

  await app.page.keyboard.press("Escape");
  const link = await app.link();
  const code = await app.copied(() => app.pick("Share", "Copy the embed code"));
  for (const url of [link, /src="(.*?)"/.exec(code)?.[1] ?? ""]) {
    const other = await openFresh(url);
    await expectPresenting(other);
    expect(await event(other)).toBe(start + 3);
  }
});
