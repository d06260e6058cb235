// Whatever replaces the user's work can be undone, and nothing else pushes it out.

import { expect, fragment, longFunction, program, sample, test } from "./fixtures";
import { Playground } from "./playground";

const MINE = longFunction(2, "mine");

const offer = (app: Playground) => app.page.getByRole("button", { name: "Back to my work" });

/** The names of the drafts, newest first. */
async function recent(app: Playground) {
  await app.press("Examples");
  const list = app.page.getByRole("group", { name: "Your recent work" });
  await expect(app.page.getByRole("button", { name: "Try and catch" })).toBeVisible();
  const names = await list.locator("button > span").allTextContents();
  await app.page.keyboard.press("Escape");
  return names;
}

test("source with no IR is kept, and a file that replaces it can be undone", async ({ app, site }) => {
  await app.open(`${site.url}${fragment("", { source: program("mine") })}`);
  await app.within("Share", () => app.page.getByLabel("Title").fill("Only source"));
  await expect.poll(() => recent(app)).toEqual(["Only source"]);
  await app.drop("other.ll", MINE);
  await app.press("Back to my work");
  expect(await app.text("Source")).toBe(program("mine"));
});

test("two tabs keep their own versions", async ({ app, site }) => {
  await app.paste(MINE);
  const second = await new Playground(await app.page.context().newPage()).open(await app.link());
  await (await second.show("IR")).press("ControlOrMeta+End");
  await second.page.keyboard.insertText("; in the second tab");
  await expect(second.page).toHaveURL(await second.link());
  const third = new Playground(await app.page.context().newPage());
  await Promise.all([app.page.close(), second.page.close()]);

  await third.open(site.url);
  const texts = [];
  for (const index of [0, 1]) {
    await third.press("Examples");
    await third.page.getByRole("button", { name: /^mine/ }).last().click();
    texts[index] = await third.text();
    await expect(third.page).toHaveURL(await third.link());
  }
  expect(texts.sort()).toEqual([MINE, `${MINE}; in the second tab`]);
});

test("the offer is made after a reload, outlasts Copy link, and goes when the work is back", async ({
  app,
}) => {
  await app.paste(MINE);
  await expect(app.page).toHaveURL(await app.link());
  await app.page.reload();
  await app.settled();
  await app.pick("Examples", "Try and catch");
  await expect(app.page).toHaveURL(await app.link());
  await expect(offer(app)).toBeVisible();
  await app.page.goBack();
  await (await app.show("IR")).press("ControlOrMeta+End");
  await app.page.keyboard.type(";");
  await expect(offer(app)).toBeHidden();
});

test("the last burst of typing is there after Back and Forward", async ({ app }) => {
  await app.paste(MINE);
  await expect(app.page).toHaveURL(await app.link());
  await app.editor.press("ControlOrMeta+End");
  // With no long timers, the address cannot catch up first.
  await app.page.evaluate(() => {
    const real = window.setTimeout;
    Object.assign(window, { setTimeout: (run: () => void, ms = 0) => (ms < 100 ? real(run, ms) : 0) });
  });
  await app.page.keyboard.type("; last words");
  await app.page.goBack();
  await expect(offer(app)).toBeVisible();
  await app.page.goForward();
  await expect(offer(app)).toBeHidden();
  expect(await app.text()).toBe(`${MINE}; last words`);
});

test("recent work is never pushed out, and forgetting it can be undone", async ({ app }) => {
  await app.paste(MINE);
  for (let time = 0; time < 14; time++) {
    await app.paste(longFunction(1, `other${time % 13}`));
    await expect(app.page).toHaveURL(await app.link());
  }
  const before = await recent(app);
  expect([before.length, before.at(-1)]).toEqual([14, "mine"]);

  await app.pick("Examples", "Forget these");
  expect(await app.page.evaluate(() => localStorage.length)).toBe(0);
  await app.press("Bring back the 14 forgotten");
  await app.page.keyboard.press("Escape");
  expect(await recent(app)).toEqual(before);

  await app.page.evaluate(() => {
    for (let size = 1 << 22, item = 0; size > 0; item++) {
      try {
        localStorage.setItem(`filler${item}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await app.paste(longFunction(9, "large"));
  await expect(app.page.getByRole("alert")).toContainText("no room");
  expect(await recent(app)).toEqual(before);
});

test("an exercise's answers stay, and travel in its link", async ({ site, openFresh }) => {
  const two = `${MINE}${longFunction(3, "other").split("(...)\n")[1]}`;
  const app = await openFresh(`${site.url}${fragment(two, { tab: "exercise", exercise: {} })}`);
  const blank = (app: Playground) => app.panel.getByRole("spinbutton").first();
  await blank(app).fill("5");
  await app.select("Function", /^other/);
  await expect(blank(app)).toHaveValue("");
  await blank(app).fill("6");
  await app.select("Function", /^mine/);
  await expect(blank(app)).toHaveValue("5");
  for (const personality of ["C++", "SEH", "As written"]) {
    await app.choose(personality);
    await expect(blank(app)).toHaveValue("5");
  }
  await app.press("Show the solution");
  await expect(blank(app)).toHaveValue("5");
  await expect(app.panel.locator(".exercise-solution").first()).toContainText("-1");

  const teacher = await openFresh(await app.handIn("Student"));
  await expect(blank(teacher)).toHaveValue("5");
  await teacher.select("Function", /^other/);
  await expect(blank(teacher)).toHaveValue("6");
  await teacher.paste(sample("clean.ll"));
  await teacher.press("Back to my work");
  await expect(blank(teacher)).toHaveValue("6");
});

test("a lesson keeps its answer, shows a title and a note, and makes a fair exercise", async ({
  app,
  openFresh,
}) => {
  await app.pick("Lessons", /^2\./);
  const lesson = app.page.getByRole("region", { name: "Lesson" });
  await lesson.locator(".lesson-choices button").first().click();
  await app.press("Share");
  await app.page.getByLabel("Title").fill("Week 3");
  await app.page.getByLabel("Note", { exact: true }).fill("Bring this on Monday.");
  await app.page.keyboard.press("Escape");
  const exercise = await app.exerciseLink();
  await app.page.reload();
  await expect(lesson.getByRole("button", { pressed: true })).toHaveCount(1);
  await expect(lesson).toContainText(/Week 3.*Bring this on Monday/s);

  const { page } = await openFresh(exercise);
  await expect(page.getByRole("region", { name: "Lesson" })).toBeHidden();
  await expect(page.getByText("Bring this on Monday.")).toBeVisible();
});

test("IR pasted over somebody's link drops what came with it, and a typo then keeps the result", async ({
  site,
  openFresh,
}) => {
  const theirs = { title: "Week 3", source: "void theirs();", function: "theirs" };
  const app = await openFresh(`${site.url}${fragment(longFunction(1, "theirs"), theirs)}`);
  await app.paste(MINE);
  await expect(app.page).toHaveTitle("trylevel");
  await expect(offer(app)).toBeVisible();
  await app.editor.getByText("ret", { exact: true }).click();
  await app.page.keyboard.type("x");
  await expect(app.panel).toContainText(/@mine.*Stale/s);
  expect(await app.text("Source")).toBe("");
});

test("a title and a note of a million characters open whole, but are drawn cut", async ({
  site,
  openFresh,
}) => {
  const long = "T".repeat(1_000_000);
  const app = await openFresh(`${site.url}${fragment(MINE, { title: long, note: long })}`);
  expect((await app.page.locator("#app").textContent())?.length).toBeLessThan(20_000);
  const other = await openFresh(await app.link());
  expect((await other.downloaded(() => other.press("Download the whole note"))).text === long).toBe(true);
  await app.pick("Share", /^Cut the title/);
  await expect(app.page.getByLabel("Title")).toHaveAttribute("maxlength", "200");
  await expect(offer(app)).toBeVisible();
});
