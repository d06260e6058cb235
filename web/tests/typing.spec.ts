// What keeps typing quick must not change what is shown.

import { expect, longFunction, test } from "./fixtures";
import { Playground } from "./playground";

/** Puts the cursor just after the number in `@step(i32 NUMBER)`, with that line on view in the diff. */
async function editCall(app: Playground, number: number) {
  await app.paste(longFunction(200));
  await app.tab("State stores");
  await app.editor.focus();
  await app.page.keyboard.press("ControlOrMeta+Home");
  for (let line = 0; line < 5 + 2 * number; line++) await app.page.keyboard.press("ArrowDown");
  for (const _ of `  invoke void @step(i32 ${number}`) await app.page.keyboard.press("ArrowRight");
  await app.settled();
}

/** Types a digit, and says whether the diff had changed by the next frame. */
async function showsInOneFrame({ page }: Playground) {
  const watch = await page.getByRole("grid").evaluateHandle((grid) => {
    const before = grid.textContent;
    const changed = new Promise((resolve) =>
      addEventListener("input", () => requestAnimationFrame(() => resolve(grid.textContent !== before))),
    );
    return { changed };
  });
  await page.keyboard.press("7");
  return watch.evaluate(({ changed }) => changed);
}

/** The page's own engine loads on the first edit, and rests after a slow answer. Leaves a 7 typed. */
async function typeByShortCut(app: Playground) {
  await expect(async () => {
    await app.settled();
    if (await showsInOneFrame(app)) return;
    await app.page.keyboard.press("Backspace");
    throw new Error("The diff came a frame late.");
  }).toPass({ timeout: 60_000 });
}

test("a keystroke shows in its own frame, however slow the worker, and the worker knows of it", async ({
  page,
  site,
}) => {
  const nap =
    "Atomics.wait(new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer), 0, 0, 100)";
  site.rewrite = (file, contents) =>
    /^engine-.*js$/.test(file) ? `addEventListener("message", () => ${nap});${contents}` : contents;
  const app = await new Playground(page).open(site.url);
  await editCall(app, 3);
  await typeByShortCut(app);
  const edited = app.lines().filter({ hasText: "@step(i32 37)" });
  await expect(edited).toBeVisible();

  // Only the worker keeps the last good text.
  await page.keyboard.press("!");
  await expect(app.panel).toContainText("Stale");
  await expect(edited).toBeVisible();
});

test("if the page's own engine panics, the worker answers from then on", async ({ page, site, watch }) => {
  watch(page.context());
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    const sabotaged = async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
      const instance = await instantiate(module, imports);
      if (!instance.exports?.respondAlone) return instance;
      const exports = {
        ...instance.exports,
        respondAlone() {
          document.body.dataset.panics = `${document.body.dataset.panics ?? ""}!`;
          throw new WebAssembly.RuntimeError("unreachable");
        },
      };
      return { module, instance: { exports } };
    };
    Object.assign(WebAssembly, { instantiate: sabotaged });
  });
  const app = await new Playground(page).open(site.url);
  await editCall(app, 3);
  await expect(async () => {
    await page.keyboard.press("7");
    await app.settled();
    await page.keyboard.press("Backspace");
    await expect(page.locator("body")).toHaveAttribute("data-panics", { timeout: 100 });
  }).toPass();

  await page.keyboard.type("45", { delay: 100 });
  await expect(app.lines().filter({ hasText: "@step(i32 345)" })).toBeVisible();
  await expect(page.locator("body")).toHaveAttribute("data-panics", "!");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("typing draws only the rows on view, which hold still, and the rest come back", async ({ app }) => {
  await editCall(app, 60);
  const grid = app.page.getByRole("grid");
  const rowsAtEdges = () =>
    grid.evaluate((grid) => {
      const { left, top, bottom } = grid.getBoundingClientRect();
      const rowAt = (y: number) => document.elementFromPoint(left + 5, y)?.closest(".row")?.ariaRowIndex;
      return [rowAt(top + 3), rowAt(bottom - 3)].map(Number);
    });
  const isCovered = async () => (await rowsAtEdges()).every((row) => row > 0);
  const type = async (key: string) => {
    await app.editor.press(key);
    await app.settled();
    expect(await grid.getByRole("row").count()).toBeLessThan(70);
  };

  const before = await rowsAtEdges();
  await type("7");
  await expect(app.lines().filter({ hasText: "@step(i32 607)" })).toBeInViewport();
  expect(await rowsAtEdges()).toEqual(before);

  await app.page.setViewportSize({ width: 1366, height: 1100 });
  await expect.poll(isCovered).toBe(true);

  await type("Backspace");
  await grid.evaluate((grid) => grid.scrollBy(0, 4000));
  await expect.poll(isCovered).toBe(true);

  await type("7");
  await grid.press("End");
  await expect(grid.getByRole("row", { selected: true })).toHaveAttribute(
    "aria-rowindex",
    (await grid.getAttribute("aria-rowcount")) ?? "",
  );
});

test("every way of taking the text away has the last keystroke", async ({ app, openFresh }) => {
  await app.show("IR");
  await app.editor.press("ControlOrMeta+End");
  await app.page.keyboard.type("; last words");
  await app.page.getByRole("button", { name: "File" }).press("Enter");
  // Neither button is clicked with the pointer, whose moves would have the page drawn again.
  const button = (name: string) => () => app.page.getByRole("button", { name }).dispatchEvent("click");
  expect((await app.downloaded(button("Download the IR"))).text).toMatch(/; last words$/);
  await app.editor.press("!");
  const link = await app.copied(button("Copy link"));
  expect(await (await openFresh(link)).text()).toMatch(/; last words!$/);
});

test("a line is coloured alike whether it was typed or loaded", async ({ app, openFresh }) => {
  await app.paste(longFunction(2));
  await app.editor.press("ControlOrMeta+End");
  await app.page.keyboard.type('@text = constant [2 x i8] c"a;" ; note\ndeclare i32 @more(ptr)');
  await app.page.keyboard.press("Home");
  await app.page.keyboard.type(";");
  await app.page.keyboard.press("ArrowUp");
  await app.page.keyboard.press("Home");
  await app.page.keyboard.type("; ");
  await app.page.keyboard.press("Backspace");
  await app.page.keyboard.press("Backspace");
  const tokens = ({ editor }: Playground) =>
    editor.locator("[class^=t-]").evaluateAll((all) => all.map((it) => `${it.className} ${it.textContent}`));
  const typed = await tokens(app);
  expect(typed).toContain('t-string c"a;"');
  const other = await openFresh(await app.link());
  await other.show("IR");
  expect(await tokens(other)).toEqual(typed);
});

test("the page's own engine is not asked what took the worker long", async ({ page, site }) => {
  // The worker's clock runs fast, so every answer seems slow, as that for a small but hard module is.
  site.rewrite = (file, contents) =>
    /^engine-.*js$/.test(file) ? `let now = 0; performance.now = () => (now += 700);${contents}` : contents;
  const app = await new Playground(page).open(site.url);
  // The page starts its own engine when it first has a question for it.
  await page.evaluate(() => {
    WebAssembly.instantiate = () => {
      document.body.dataset.started = "yes";
      throw new Error("It must not be started.");
    };
  });
  await editCall(app, 3);
  for (let key = 0; key < 4; key++) {
    await page.keyboard.press("7");
    await app.settled();
  }
  await expect(page.locator("body")).not.toHaveAttribute("data-started");
});
