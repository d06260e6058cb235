import { readFileSync } from "node:fs";
import { expect, expectAccessible, sample, test } from "./fixtures";
import { inCrates, Playground } from "./playground";

const OWNERS = readFileSync(inCrates("cli/tests/typed/owners.cpp"), "utf8");
const TWO_FUNCTIONS = `struct Guard { ~Guard(); };
void step(int);
void first() {
  Guard a;
  step(1);
}
void second() {
  Guard b;
  step(2);
  Guard c;
  step(3);
}
`;

const ghosts = (app: Playground) => app.source.locator(".ghost");
const mark = (app: Playground, name: RegExp) => app.source.getByRole("button", { name });
const bar = (app: Playground) => app.page.getByRole("region", { name: "States on the source" });

test("an example has its marks without clang, and they follow the placement and the personality", async ({
  app,
  page,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await app.pick("Examples", "Nested scopes");
  const stores = (...states: number[]) => states.map((state) => new RegExp(`state = ${state};`));
  const shown = ghosts(app).filter({ hasText: "state =" });
  await expect(shown).toHaveText(stores(-1, 1, 2, 0));
  await expect(shown.nth(2)).toHaveText("    state = 2; // inner is alive");
  await expect(ghosts(app).filter({ hasText: "link(record)" })).toHaveCount(2);
  await expect(page.locator(".band")).toHaveCount(4);
  await expectAccessible(page);

  await app.select("Placement", /^Every call/);
  await expect(shown).toHaveText(stores(-1, -1, 1, 2, 2, 0));
  await app.choose("SEH + cookie");
  await expect(shown.first()).toHaveText(/state = -2;/);
  await expect(page.locator(".band")).toHaveCount(3);
  expect(fetched.filter((url) => url.includes("clang"))).toEqual([]);
});

test("a mark leads to its function, its IR, its instruction and its row, and they lead back", async ({
  app,
  page,
}) => {
  await app.paste(TWO_FUNCTIONS, "Source");
  await app.tab("State stores");
  await mark(app, /^state = 1;/).click();
  await expect(page.getByRole("combobox", { name: "Function" }).locator(":checked")).toHaveText("second()");
  await expect(bar(app)).toContainText("c is alive");
  await expect(app.lines(".right.lit")).toHaveText([/store i32 1/, /step\(i32 3\)/]);
  await app.tab("Assembly");
  await expect(app.lines(".right.lit").first()).toHaveText(/state = 1/);
  await expect(app.lines(".right.lit").first()).toBeInViewport();
  await app.tab("Tables");
  await expect(app.panel.locator("tr.lit")).toHaveText([/^10/]);

  await app.panel.getByRole("row").nth(1).getByRole("cell").last().click();
  await expect(app.source.locator(".pad.related")).toHaveAccessibleName(/b is alive/);
  await app.tab("Registration");
  await app.lines().filter({ hasText: "fs:[0]" }).last().click();
  await expect(app.source.locator(".ghost.related")).toHaveText(/unlink.*second/);

  await page.locator(".band").first().click();
  await expect(page.getByRole("combobox", { name: "Function" }).locator(":checked")).toHaveText("first()");
  await expect(app.lines(".right.lit").filter({ hasText: "cleanuppad" })).toBeInViewport();
});

test("the keyboard steps through the marks from the cursor", async ({ app, page }) => {
  await app.paste(TWO_FUNCTIONS, "Source");
  await app.source.getByText("Guard c;").click({ position: { x: 20, y: 5 } });
  const chosen = app.source.getByRole("button", { pressed: true });
  await page.keyboard.press("Alt+ArrowDown");
  await expect(chosen).toHaveAccessibleName(/^The scope of state 1/);
  await page.keyboard.press("Alt+ArrowDown");
  await expect(chosen).toHaveAccessibleName(/^state = 1;/);
  await page.keyboard.press("Escape");
  await expect(chosen).toHaveCount(0);
  await app.press(/^Previous mark/);
  await expect(chosen).toHaveAccessibleName("The 2 calls to Guard::~Guard run in state 1");
});

test("marks are not copied, keep to their lines through a broken edit, and leave with the IR", async ({
  app,
  page,
}) => {
  await app.paste(TWO_FUNCTIONS, "Source");
  await expect(ghosts(app)).toHaveCount(9);
  await app.source.press("ControlOrMeta+a");
  const copied = await app.source.evaluate((editor) => {
    const clipboardData = new DataTransfer();
    editor.dispatchEvent(new ClipboardEvent("copy", { bubbles: true, cancelable: true, clipboardData }));
    return clipboardData.getData("text/plain");
  });
  expect(copied).toBe(TWO_FUNCTIONS);

  await app.source.getByText("Guard a;").click({ position: { x: 20, y: 5 } });
  await page.keyboard.press("End");
  await page.keyboard.type("\nGuard more");
  await app.settled();
  await expect(ghosts(app)).toHaveCount(9);
  await expect(ghosts(app).first()).toHaveCSS("filter", "grayscale(1)");
  await expect(app.source.locator(".ghost:has(+ .cm-line)").nth(1).locator("+ .cm-line")).toHaveText(
    /step\(1\)/,
  );
  await expect(app.source.getByText("Guard a;").locator(".pad")).toHaveText("0");

  await page.keyboard.type(";");
  await expect(mark(app, /^state = 1; more is alive/)).toHaveCSS("filter", "none");

  await app.paste(sample("clean.ll"));
  await app.show("Source");
  await expect(ghosts(app)).toHaveCount(0);
});

test("a run shows its line, and the store that has `moved` destroyed", async ({ app, page }) => {
  await app.paste(OWNERS, "Source");
  await app.tab("Run");
  await expect(app.source.locator(".last-store")).toHaveText(/state = 3; \/\/ moved is alive/);
  await expect(page.locator(".cm-lineNumbers .running")).toHaveText("9");
  await app.within("What if…", () => page.getByRole("switch", { name: /Stores state 3/ }).click());
  await expect(app.source.locator(".switched-off")).toHaveText(/state = 3;/);
  await app.tab("Tables");
  await expect(page.locator(".last-store, .switched-off, .cm-lineNumbers .running")).toHaveCount(0);
});

test("a switch hides the marks for good, and an exercise or a lesson for a while", async ({
  app,
  page,
  openFresh,
}) => {
  await app.pick("Examples", "Nested scopes");
  const exercise = await openFresh(await app.exerciseLink());
  await expect(exercise.page.getByRole("note").filter({ hasText: "hidden" })).toBeVisible();
  await expect(exercise.page.locator("[data-mark]")).toHaveCount(0);

  await page.keyboard.press("Escape");
  await app.pick("Lessons", /Destructors and the state/);
  await expect(page.getByRole("note").filter({ hasText: "once you have answered" })).toBeVisible();
  await expect(ghosts(app)).toHaveCount(0);
  await page.locator(".lesson-choices button").first().click();
  await expect(ghosts(app).first()).toBeVisible();

  await app.press("View");
  await page.getByRole("switch", { name: "States on the source" }).uncheck();
  await expect(page.locator("[data-mark]")).toHaveCount(0);
  await page.reload();
  await app.settled();
  await expect(page.locator("[data-mark]")).toHaveCount(0);
});

for (const way of ["keys", "an input method"]) {
  test(`typing over marked lines with ${way} puts no mark into the text`, async ({ page, site }) => {
    // Chromium complains of the policy whenever it edits by itself, so this does without the watch on the console.
    const type = async (text: string) => {
      if (way === "keys") return page.keyboard.type(text);
      const session = await page.context().newCDPSession(page);
      await session.send("Input.imeSetComposition", { text: "k", selectionStart: 1, selectionEnd: 1 });
      await session.send("Input.insertText", { text });
    };
    const overSome = ["ArrowDown", "ArrowDown", "ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown"];
    for (const [keys, expected] of [
      [overSome, /\n\nxy {2}step\(\);\n}$/],
      [["ControlOrMeta+a"], /^xy$/],
    ] as const) {
      await page.goto("about:blank");
      const app = await new Playground(page).open(site.url);
      await expect(ghosts(app).first()).toBeVisible();
      for (const key of ["ControlOrMeta+Home", ...keys]) await app.source.press(key);
      await type("xy");
      expect(await app.text("Source")).toMatch(expected);
    }
  });
}
