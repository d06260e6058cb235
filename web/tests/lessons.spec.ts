import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, test } from "./fixtures";
import type { Playground } from "./playground";
import { DIST } from "./site";

const LESSONS = 18;
const lessonIn = ({ page }: Playground) => page.getByRole("region", { name: "Lesson" });
const verdict = (app: Playground) => lessonIn(app).getByRole("status");
const guess = (app: Playground, choice: string) =>
  lessonIn(app).getByRole("button", { name: choice, exact: true }).click();

test("each guess is marked by the engine, and the link reopens the lesson", async ({ app, openFresh }) => {
  await app.pick("Lessons", /Destructors and the state/);
  await expect(verdict(app)).toBeEmpty();
  await guess(app, "2");
  await expect(verdict(app)).toContainText("Not so. The answer is 1.");
  await expectAccessible(app.page);
  await app.press("Show me");
  await expect(app.page.getByRole("tab", { selected: true })).toHaveText("State stores");

  await app.press("Next question");
  await expect(verdict(app)).toBeEmpty();
  await expect(app.page.getByRole("group", { name: /^Question 2 of 3/ })).toBeFocused();
  await guess(app, "1, then 0");
  await expect(verdict(app)).toContainText("Right.");

  const other = await openFresh(await app.link());
  await expect(lessonIn(other)).toContainText("Question 3 of 3");
  await guess(other, "~b ~a caught");
  await other.press("Watch it run");
  await expect(other.page.getByRole("tab", { selected: true })).toHaveText("Run");
});

test("the answer follows the playground", async ({ app }) => {
  await app.pick("Lessons", /The security cookie/);
  await guess(app, "overrun");
  await expect(verdict(app)).toContainText("Right. It prints overrun.");
  await app.choose("SEH");
  await expect(verdict(app)).toContainText("It prints overrun hijacked. That is for the program on screen");
});

test("the course leads from start to end, and the browser remembers how far", async ({ app, site }) => {
  test.slow();
  await app.press("Start the lessons");
  const lesson = lessonIn(app);
  const onward = lesson.getByRole("button", { name: /^Next( question$|: )/ });
  for (let isLast = false; !isLast; ) {
    await expect(verdict(app)).toBeEmpty();
    await lesson.locator(".lesson-choices button").first().click();
    await expect(lesson.locator(".lesson-choices .right")).toHaveCount(1);
    await expect(verdict(app)).not.toContainText("differs");
    for (const link of await lesson.locator("a:not([href^=http])").all()) {
      const [file = "", anchor] = ((await link.getAttribute("href")) ?? "").split("#");
      expect(readFileSync(join(DIST, file), "utf8")).toContain(anchor ? `id="${anchor}"` : "<h1");
    }
    isLast = (await onward.count()) === 0;
    if (!isLast) await onward.click();
  }
  await expect(lesson).toContainText(`${LESSONS} of ${LESSONS}`);
  await app.paste("define void @f() {\n  ret void\n}\n");
  await expect(lesson).toBeHidden();

  await app.open(site.url);
  await app.press("Lessons");
  await expect(app.page.getByRole("img", { name: "finished" })).toHaveCount(LESSONS);
});

test("a lesson's link from an earlier release opens on its own program", async ({ site, openFresh }) => {
  // Never regenerate this file.
  const link = readFileSync(join(import.meta.dirname, "released-lesson.txt"), "utf8");
  const app = await openFresh(`${site.url}#${link.trim()}`);
  await expect(app.source).toContainText('extern "C" int printf');
  await expect(app.page.getByRole("tab", { selected: true })).toHaveText("Tables");
  await guess(app, "0");
  await app.press("Next question");
  await guess(app, "char");
  await expect(verdict(app)).toContainText("Right. It prints char.");
});

test("a handler installed by hand is given its two structures, unless SafeSEH refuses it", async ({
  app,
}) => {
  await app.pick("Lessons", /Installing a handler by hand/);
  await app.panel.locator(".run").press("ArrowRight");
  const drawing = app.panel.getByRole("img", { name: /^Frames/ });
  await expect(drawing).toContainText(/CONTEXT.*Eip.*EXCEPTION_RECORD.*ExceptionCode: 80000003/s);
  expect(await app.output()).toBe("before 80000003 after");
  await app.within("Scenario", () => app.page.getByRole("switch", { name: /SafeSEH/ }).click());
  expect(await app.output()).toBe("before ");
});

test("each lesson prints the same once the page has compiled it", async ({ app }) => {
  test.slow();
  for (let number = 1; number <= LESSONS; number++) {
    await app.pick("Lessons", new RegExp(`^${number}\\.`));
    const asShipped = await app.output();
    await app.source.press("ControlOrMeta+End");
    await app.page.keyboard.press("Enter");
    await app.settled();
    await expect(app.panel).not.toContainText("Stale");
    expect(await app.output(), `lesson ${number}`).toBe(asShipped);
  }
});

test("the keyboard stays in the course, and a link keeps a lesson's throw on x64", async ({
  app,
  openFresh,
}) => {
  await app.pick("Lessons", /^17\./);
  await app.page.getByRole("button", { name: "Next lesson" }).press("Enter");
  await expect(lessonIn(app)).toContainText("18 of 18");
  await expect(lessonIn(app)).toBeFocused();
  await app.panel.getByRole("button", { name: "Throw here" }).nth(1).click();
  const other = await openFresh(await app.link());
  const account = other.page.getByRole("group", { name: "After the throw" });
  await expect(account).toContainText("comes out of step(2)");
  await other.choose("Linux");
  await expect(account).toContainText(/step\(2\).*call-site table/);
});
