import { expect, expectAccessible, sample, test } from "./fixtures";

test.beforeEach(async ({ app }) => {
  await app.paste(sample("clean.ll"));
  await app.tab("Tables");
});

test("the record, the states and the maps follow the personality", async ({ app, page }) => {
  await expect(page.getByRole("img", { name: /^State at offset 12.*SavedESP/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /^State -?\d/ })).toHaveCount(5);
  await expect(page.getByRole("table", { name: "Unwind map" })).toContainText("Guard::~Guard(%inner)");
  await expect(page.getByRole("table", { name: "Handler map" })).toContainText("catch (int)");
  await expect(page.getByRole("columnheader", { name: "Cleanup" })).toHaveCSS("text-align", "left");
  await expectAccessible(page);

  await app.choose("SEH + cookie");
  await expect(page.getByRole("img", { name: /^State at offset 20.*SavedESP/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /^State -2/ })).toBeVisible();
  await expect(app.panel.getByRole("table")).toHaveAccessibleName("Scope table");
});

test("choosing a state lights its pad, stores, calls and rows, here and in the diffs", async ({
  app,
  page,
}) => {
  const state = page.getByRole("button", { name: /^State 1:/ });
  await state.press("Enter");
  await expect(state).toHaveAttribute("aria-pressed", "true");
  await expect(app.panel.locator("tr.lit")).toHaveCount(3);
  await expect(app.panel.locator("li.lit")).toHaveText([/store i32 1/, /invoke/, /~Guard/, /catchswitch/]);

  await app.tab("Assembly");
  await expect(app.lines(".right.lit").first()).toHaveText(/state = 1/);
});

test("the comparison gives each call both its states, and travels in the link", async ({
  app,
  openFresh,
}) => {
  await app.choose("C++ beside SEH");
  const fresh = await openFresh(await app.link());
  await expect(fresh.panel.getByRole("heading")).toHaveText([
    "C++ record, 16 bytes",
    "SEH record, 24 bytes",
    "Calls",
  ]);
  const quiet = fresh.panel.getByRole("row").filter({ hasText: "quiet()" }).first();
  await expect(quiet.getByRole("cell")).toHaveText(["quiet()", "2", "no: cannot throw", "-1", "yes"]);
  await expectAccessible(fresh.page);
});

test("the drawings are saved as SVG in which names stay text", async ({ app }) => {
  await app.paste(
    sample("clean.ll").replaceAll("??1Guard@@QAE@XZ", "<script>").replaceAll("?work@@YAHH@Z", "<b>"),
  );
  const tree = await app.downloaded(() => app.press("Save the tree of states as SVG"));
  const record = await app.downloaded(() => app.press(/^Save the C\+\+ record/));
  expect([tree.name, record.name]).toEqual(["b.states.svg", "b.record.svg"]);
  expect(tree.text).toContain("&lt;script&gt;");
  expect(record.text).toContain("__ehhandler$&lt;b&gt;");
  expect(tree.text + record.text).not.toMatch(/<script|<b>|var\(/);
});

test("a function without a record says why it has no states", async ({ app }) => {
  await app.paste(sample("vanished-try.ll"));
  await expect(app.panel).toContainText("This function has no states. Clang dropped its __try");
});
