// C and C++, typed into the page.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, longFunction, program, sample, test } from "./fixtures";
import { inCrates, Playground } from "./playground";
import { DIST } from "./site";

const setting = ({ page }: Playground, name: string) => page.getByRole("combobox", { name });

test("an edit to an example is compiled, an error leaves the result as stale, and a link needs no clang", {
  tag: "@main-path",
}, async ({ app, site, openFresh }) => {
  const { page } = app;
  await app.source.press("ControlOrMeta+End");
  expect(site.served.join()).not.toContain("clang");
  await page.keyboard.type("\nvoid größer() { Guard one; step(); Guard two; step(); }");
  await app.settled();
  await setting(app, "Function").selectOption("größer()");
  await app.tab("State stores");
  await expect(app.lines(".added").filter({ hasText: "store i32 1" })).toBeVisible();
  await app.source.getByText("größer").hover();
  await expect(app.lines(".right.lit").first()).toBeVisible();

  await app.source.press("ControlOrMeta+End");
  await page.keyboard.type(" int n = nowhere;");
  await app.settled();
  const problems = page.getByRole("list", { name: "Problems" });
  await expect(problems).toContainText("undeclared identifier 'nowhere'");
  await expect(app.source.locator(".cm-lintRange-error")).toHaveText("nowhere");
  await expect(app.panel).toContainText("Stale: the source has an error");
  await expect(app.lines(".added").filter({ hasText: "store i32 1" })).toBeVisible();
  await expect(app.lines(".lit")).toHaveCount(0);
  await expectAccessible(page);

  site.served.length = 0;
  const other = await openFresh(await app.link());
  await expect(other.source).toContainText("nowhere");
  await expect(other.compiler).toContainText("does not match");
  await expect(other.panel).toContainText("Stale");
  await expect(setting(other, "Optimisation")).toHaveValue("-O1");
  expect(site.served.join()).not.toContain("clang");

  await page.bringToFront();
  await problems.getByRole("button").click();
  await expect(app.source).toBeFocused();
  await page.keyboard.type("0; // ");
  await app.settled();
  await expect(app.panel).not.toContainText("Stale");
  await expect(problems).toBeHidden();
});

test("C++ goes to the source and IR to the IR, wherever they are pasted or dropped", async ({ app }) => {
  await app.paste(program("one"), "IR");
  await expect(app.source).toContainText("one");
  expect(await app.output()).toBe("one\n");
  await expect(setting(app, "Optimisation")).toHaveValue("-O0");

  await app.pasteAt(app.panel, program("two"));
  expect(await app.output()).toBe("two\n");
  await app.press("Back to my work");
  expect(await app.text("Source")).toBe(program("one"));

  await app.drop("three.c", Buffer.from(`\uFEFF${program("three").replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(setting(app, "Language")).toHaveValue("C");
  expect(await app.output()).toBe("three\n");

  await app.paste(sample("clean.ll"), "Source");
  await expect(app.editor).toBeVisible();
  expect(await app.text()).toBe(sample("clean.ll"));
  expect(await app.text("Source")).toBe(program("three"));
  await expect(app.compiler).toContainText("does not match");
});

test("IR that was edited by hand lights no source, and is not overwritten without a way back", async ({
  app,
}) => {
  const { page } = app;
  await (await app.show("IR")).press("ControlOrMeta+End");
  await page.keyboard.type("; by hand");
  await app.show("Source");
  await expect(app.compiler).toContainText("does not match");
  await app.tab("State stores");
  await app.lines(".added").hover();
  await expect(app.lines(".right.lit").first()).toBeVisible();
  await expect(app.source.locator(".lit")).toHaveCount(0);

  await app.source.press("ControlOrMeta+End");
  await page.keyboard.type(" // note");
  await app.settled();
  await expect(page.getByText("took the place of your IR")).toBeVisible();
  await page.keyboard.type("s");
  await app.settled();
  await expect(app.source).toContainText("// notes");
  expect(await app.text()).not.toContain("by hand");
  await expect(page).toHaveURL(await app.link());

  await app.press("Back to my work");
  expect(await app.text()).toMatch(/; by hand$/);
  await page.goBack();
  await expect(app.source).toContainText("// notes");
});

test("a lesson marks the code on screen", async ({ app }) => {
  await app.pick("Lessons", "1. Watch a throw");
  const status = app.page.getByRole("region", { name: "Lesson" }).getByRole("status");
  await app.press("~a caught");
  await app.source.press("ControlOrMeta+End");
  await app.page.keyboard.type('\nstruct Last { ~Last() { printf("!") } } last;');
  await app.settled();
  await expect(status).toContainText("The source has an error");
  await app.page.getByRole("list", { name: "Problems" }).getByRole("button").click();
  await expect(app.source).toBeFocused();
  await app.page.keyboard.type(";");
  await app.settled();
  await expect(status).toContainText("It prints ~a caught");
  await expect(status).toContainText("!. That is for the program on screen, which differs");
});

test("an Emscripten example keeps its target when it is edited", async ({ app }) => {
  for (const example of ["A catch in Emscripten", "setjmp on Wasm exceptions"]) {
    await app.pick("Examples", example);
    await app.source.press("ControlOrMeta+End");
    await app.page.keyboard.type(" int added() { return 1; }");
    await app.settled();
    await expect(app.page.getByRole("tab")).toHaveText(["Other targets"]);
    await expect(setting(app, "Function")).toContainText("added");
  }
});

test("a fault that would be lost is named, with the setting that keeps it", async ({ app }) => {
  const advice = app.page.getByRole("status", { name: "Advice" });
  const faulting = (statement: string) =>
    `#include <stdio.h>\nint *volatile nowhere;\nvoid peek() { *nowhere = 1; }\nint main() {\n  ${statement}\n}`;
  await app.select("Exception model", "/EHa");
  await app.paste(faulting('try { peek(); } catch (...) { puts("caught"); }'), "Source");
  expect(await app.output()).toBe("");
  await app.press("Use the Scopes placement");
  expect(await app.output()).toBe("caught\n");
  await expect(advice).toBeHidden();

  await app.tab("Registration");
  await app.select("Exception model", "/EHs");
  await app.paste(faulting('__try { *nowhere = 2; } __except (1) { puts("handled"); }'), "Source");
  await expect(advice).toContainText("__try");
  await app.press("Compile with /EHa");
  expect(await app.output()).toBe("handled\n");
});

test("the library's functions are listed only when asked for, and a missing header lists ours", async ({
  app,
}) => {
  await app.paste('#include <string>\nint main() { std::string text = "a"; text += text; }', "Source");
  await expect(setting(app, "Function").getByRole("option")).toHaveText([/^main/]);
  await app.press("View");
  await app.page.getByRole("switch", { name: "Library functions" }).check();
  await expect(setting(app, "Function")).toContainText("std::");
  await app.page.keyboard.press("Escape");

  await app.paste("#include <regex>\nint main() {}", "Source");
  await expect(app.page.getByRole("list", { name: "Problems" })).toContainText(/not found.*iostream/s);
});

test("bitcode opens with its true target, and a damaged file replaces nothing", async ({ app }) => {
  const bitcode = (name: string) => readFileSync(inCrates("source/tests/bitcode", name));
  await app.drop("guard.bc", bitcode("x86-14.bc"));
  await expect(app.lines().first()).toContainText("@work");
  await expect(app.lines(".added").first()).toBeVisible();
  const ir = await app.text();
  expect(ir).toContain("ModuleID = 'input.bc'");

  const whole = bitcode("x86-22.bc");
  for (const damaged of [whole.subarray(0, 40), Buffer.from(whole).fill(255, whole.length >> 1)]) {
    await app.drop("guard.bc", damaged);
    await expect(app.page.getByRole("alert")).toContainText("damaged");
    await app.page.getByRole("alert").getByRole("button").click();
    expect(await app.text()).toBe(ir);
  }

  await app.drop("no-suffix", bitcode("x64-19.bc"));
  expect(await app.text()).toContain("x86_64-pc-windows-msvc");
  await app.press("Back to my work");
  expect(await app.text()).toBe(ir);
});

test("the download shows its progress, and can be cancelled, fail, and be tried again", async ({
  page,
  site,
}) => {
  const app = await new Playground(page).open(site.url);
  let breakOff = () => {};
  site.halfway = () =>
    new Promise((_, reject) => {
      breakOff = reject;
    });
  await app.source.fill(program("kept"));
  await expect(app.compiler).toContainText(/It is 2\d MB.*1[12] of 2\d MB/);
  await expect(app.panel).toContainText("Stale");
  await expectAccessible(page);
  await app.press("Cancel");
  await app.source.press("Enter");
  await expect(app.compiler).toContainText("you cancelled");

  await page.getByRole("button", { name: "Try again" }).click();
  await expect(app.compiler).toContainText(/1[12] of/);
  breakOff();
  await expect(app.compiler).toContainText("could not be loaded");

  site.halfway = undefined;
  await app.press("Try again");
  expect(await app.output()).toBe("kept\n");
});

test("a crash and a runaway lose nothing", async ({ app }) => {
  await app.paste(program("before"), "Source");
  const deep = `int sum(int n) { return ${"n + ".repeat(20_000)}n; }`;
  await app.paste(deep, "Source");
  await expect(app.compiler).toContainText("Clang crashed");
  expect(await app.text("Source")).toBe(deep);
  expect(await app.output()).toBe("before\n");

  const doubling = Array.from({ length: 40 }, (_, n) => `#define M${n + 1} M${n} M${n}`).join("\n");
  await app.source.press("ControlOrMeta+a");
  await app.source.press("Delete");
  await app.page.keyboard.insertText(`#define M0\n${doubling}\nM40`);
  await expect(app.compiler).toContainText("taking a while", { timeout: 60_000 });
  await app.press("Stop");
  await expect(app.compiler).toContainText("was stopped");
  await app.source.press("Enter");
  await expect(app.compiler).toContainText("taking a while", { timeout: 60_000 });
  await app.paste(program("after"), "Source");
  expect(await app.output()).toBe("after\n");
});

test("a site without clang says so, and works", async ({ page, site, watch }) => {
  watch(page.context());
  site.rewrite = (file, contents) =>
    file === "index.html" ? `${contents}`.replace(/<meta name="clang"[^>]*>/, "") : contents;
  const app = await new Playground(page).open(site.url);
  await app.paste(program("mine"), "Source");
  await expect(app.compiler).toContainText("built without clang");
  await app.paste(longFunction(2));
  await expect(app.lines().first()).toContainText("@long");
  expect(await app.text("Source")).toBe(program("mine"));
});

test("the site suits a static host, and has clang's licences", () => {
  const files = readdirSync(DIST);
  expect(files).toContain("clang-licences.txt");
  expect(files.filter((file) => statSync(join(DIST, file)).size > 25 << 20)).toEqual([]);
});

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("clang is fetched once, and then works offline", async ({ app, site }) => {
    await app.page.waitForFunction(() => navigator.serviceWorker.controller);
    expect(site.served.join()).not.toContain("clang");
    await app.paste(program("online"), "Source");
    site.stop();
    // Only what the page itself has kept may count.
    await (await app.page.context().newCDPSession(app.page)).send("Network.clearBrowserCache");
    await app.page.reload();
    await app.paste(program("offline"), "Source");
    expect(await app.output()).toBe("offline\n");
  });
});
