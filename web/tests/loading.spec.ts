// What is fetched before the first view, what after it, and what happens if a file does not come.

import { EventEmitter, once } from "node:events";
import { expect, fragment, longFunction, test } from "./fixtures";
import { Playground } from "./playground";

const LATER = /^(gallery|editing|service|clang|manual)/;

test("a link shows its view before the examples and the editor's keys have come", async ({ page, site }) => {
  const gate = new EventEmitter();
  const held = once(gate, "open");
  site.send = async (file, body, response) => {
    if (LATER.test(file)) await held;
    response.end(body);
  };
  const app = new Playground(page);
  await page.goto(site.url + fragment(`${longFunction(2)}define oops`, {}));
  await expect(app.lines(".added").first()).toBeVisible();
  await page.getByRole("button", { name: "Lessons" }).click();

  gate.emit("open");
  await expect(page.getByRole("button", { name: "1. Watch a throw" })).toBeVisible();
  await page.keyboard.press("Escape");
  await app.editor.press("ControlOrMeta+End");
  await expect(app.editor.locator(".cm-lintRange, .cm-lintPoint").first()).toBeAttached();
});

test("without the gallery, the page says so and still takes IR", async ({ page, site }) => {
  site.rewrite = (file, contents) => (file.startsWith("gallery") ? "<html>Please log in" : contents);
  const app = await new Playground(page).open(site.url);
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await app.paste(longFunction(2));
  await expect(app.lines(".added").first()).toBeVisible();
});

test("programs that are cut short give a message", async ({ page, site }) => {
  site.rewrite = (file, contents) => (file.startsWith("programs") ? contents.subarray(0, 99_999) : contents);
  await page.goto(site.url);
  await expect(page.getByText("trylevel could not start")).toBeVisible();
});
