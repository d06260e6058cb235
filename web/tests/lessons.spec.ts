import { expect, expectAccessible, test } from "./fixtures";

test("a guess is marked by running the program, and the link reopens the lesson", async ({
  app,
  openFresh,
}) => {
  await app.pick("Lessons", "2. Destructors and the state");
  const lesson = app.page.getByRole("region", { name: "Lesson" });
  await expect(lesson.getByRole("status")).toBeEmpty();

  await app.press("~a ~b caught");
  await expect(lesson.getByRole("status")).toContainText("Not so. It prints ~b ~a caught.");
  await expectAccessible(app.page);
  await app.press("~b ~a caught");
  await expect(lesson.getByRole("status")).toContainText("Right.");

  await app.press("Watch it run");
  await expect(app.page.getByRole("tab", { name: "Run" })).toHaveAttribute("aria-selected", "true");
  const other = await openFresh(await app.link());
  await expect(other.page.getByRole("region", { name: "Lesson" })).toContainText("2 of 10");
});

test("the answer follows the playground", async ({ app }) => {
  await app.pick("Lessons", "8. The security cookie");
  const status = app.page.getByRole("region", { name: "Lesson" }).getByRole("status");
  await app.press("overrun");
  await expect(status).toContainText("Right. It prints overrun.");
  await app.choose("SEH");
  await expect(status).toContainText("It prints overrun hijacked. That is with your changes.");
});

test("Next leads through the whole course, and other IR ends it", async ({ app }) => {
  await app.pick("Lessons", /^1\./);
  const lesson = app.page.getByRole("region", { name: "Lesson" });
  for (let number = 2; number <= 10; number++) {
    await app.press("Next lesson");
    await expect(lesson).toContainText(`${number} of 10`);
    await expect(lesson.getByRole("status")).toBeEmpty();
  }
  await expect(lesson.getByRole("button", { name: "Next lesson" })).toBeDisabled();
  await app.paste("define void @f() {\n  ret void\n}\n");
  await expect(lesson).toBeHidden();
});

test("each lesson prints the same once the page has compiled it", async ({ app }) => {
  test.slow();
  for (let number = 1; number <= 10; number++) {
    await app.pick("Lessons", new RegExp(`^${number}\\.`));
    const asShipped = await app.output();
    await app.source.press("ControlOrMeta+End");
    await app.page.keyboard.press("Enter");
    await app.settled();
    await expect(app.panel).not.toContainText("Stale");
    expect(await app.output(), `lesson ${number}`).toBe(asShipped);
  }
});
