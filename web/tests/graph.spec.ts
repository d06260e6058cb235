import { expect, expectAccessible, sample, test } from "./fixtures";

/** One function whose invokes alternate between two cleanups. */
function longFunction(count: number) {
  const invoke = (n: number) => `b${n}:\n  invoke void @g() to label %b${n + 1} unwind label %pad${n % 2}\n`;
  const pad = (n: number) =>
    `pad${n}:\n  %p${n} = cleanuppad within none []\n  cleanupret from %p${n} unwind to caller\n`;
  return `declare void @g()\ndeclare i32 @__CxxFrameHandler3(...)
define void @f() personality ptr @__CxxFrameHandler3 {
${Array.from({ length: count }, (_, n) => invoke(n)).join("")}b${count}:\n  ret void\n${pad(0)}${pad(1)}}\n`;
}

test.beforeEach(async ({ app }) => {
  await app.paste(sample("clean.ll"));
  await app.tab("Graph");
});

test("funclets are grouped, and kinds of edge differ by more than colour", async ({ app, page }) => {
  const graph = page.getByRole("group", { name: "Control flow" });
  await expect(graph.getByRole("link")).toHaveCount(9);
  await expect(graph.locator(".funclet")).toHaveText(["cleanup", "catch", "cleanup"]);
  await expect(graph.getByRole("link", { name: /^catch: .*end of catch edge to cleanup/ })).toBeAttached();
  const dashes = await graph
    .locator(".edge")
    .evaluateAll((edges) => edges.map((edge) => getComputedStyle(edge).strokeDasharray));
  expect(new Set(dashes).size).toBe(3);
  await expectAccessible(page);

  const file = await app.downloaded(() => app.press("Save the graph as SVG"));
  expect(file.name).toBe("work.graph.svg");
  expect(file.text).toMatch(/^<svg xmlns=.*stroke-dasharray="6px, 4px".*state = 2/s);
});

test("pointing at a line explains it, and a click or Enter goes to it", async ({ app, page }) => {
  await app.panel.getByText("state = 2").hover();
  await expect(app.explanation).toContainText("so the record must hold 2");
  await app.panel.getByText("state = 2").click();
  await expect(page.getByRole("tab", { selected: true })).toHaveText("State stores");
  await expect(app.lines(".right.lit").first()).toHaveText(/store i32 2/);

  await app.tab("Graph");
  await page.getByRole("link", { name: /^catch:/ }).press("Enter");
  await expect(app.lines(".right.lit")).toHaveText(["catch:", /catchpad/]);
});

test("it pans by dragging, and zooms by buttons and by the wheel", async ({ app, page }) => {
  const view = page.getByRole("region", { name: "Graph" });
  const line = await app.panel.getByText("step(%add)").boundingBox();
  const [x, y] = [(line?.x ?? 0) + 10, (line?.y ?? 0) + 5];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 100, { steps: 4 });
  await page.mouse.up();
  // The drag began and ended on a line, and did not click it.
  await expect(view).toHaveJSProperty("scrollTop", 100);

  await app.press("Fit");
  await expect.poll(() => view.evaluate((view) => view.scrollHeight - view.clientHeight)).toBe(0);
  await app.press("Full size");
  await app.press("Zoom in");
  await expect(page.getByRole("button", { name: "Full size" })).toHaveText("125%");
  await view.hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 100);
  await expect(page.getByRole("button", { name: "Full size" })).toHaveText("100%");
});

test("a very large function is drawn a part at a time", async ({ app, page }) => {
  await app.paste(longFunction(3000));
  await expect(app.explanation).toContainText("Blocks 1 to 120 of 3003");
  await expect(app.panel.getByRole("link")).toHaveCount(120);
  await page.getByRole("combobox", { name: "Part of the function" }).selectOption({ index: 25 });
  await expect(app.explanation).toContainText("Blocks 3001 to 3003 of 3003");
});

test("a call can be made to throw, here as in the tables", async ({ app, page }) => {
  for (const [tab, call] of [
    ["Graph", "step(0)"],
    ["Tables", "invoke void @step(i32 0)"],
  ] as const) {
    await app.tab(tab);
    await app.panel.getByText(call).hover();
    await app.panel.getByText("Throw here").filter({ visible: true }).click();
    await expect(page.getByRole("tab", { selected: true })).toHaveText("Run");
  }
});

test("the text size scales the graph, and neither that nor the zoom changes the saved file", async ({
  app,
  page,
}) => {
  const size = async () =>
    (await app.downloaded(() => app.press("Save the graph as SVG"))).text.match(
      / width=.*? height=".*?"/,
    )?.[0];
  const height = async () => (await app.panel.getByText("step(%add)").boundingBox())?.height ?? 0;
  await app.press("Full size");
  const before = { size: await size(), height: await height() };
  expect(before.size).toMatch(/width="\d+" height="\d+"/);

  await app.press("View");
  await app.choose("Projector");
  await page.keyboard.press("Escape");
  expect(await height()).toBeGreaterThan(1.3 * before.height);
  await app.press("Zoom out");
  expect(await size()).toBe(before.size);
});
