// Exercises that mark themselves.

import { expect, expectAccessible, sample, test } from "./fixtures";

test("a teacher sets an exercise, and a student's wrong answer is shown as a throw", async ({
  app,
  openFresh,
}) => {
  await app.paste(sample("clean.ll"));
  const student = await openFresh(await app.exerciseLink());
  const { page, panel } = student;

  await expect(page.getByRole("tab")).toHaveText(["Exercise", "Run"]);
  await expect(page.getByRole("complementary", { name: "The states" })).toContainText("inside the try");
  const blanks = panel.getByRole("spinbutton");
  const result = page.getByRole("status", { name: "Result" });
  const fill = async (answers: number[]) => {
    await expect(blanks).toHaveCount(answers.length);
    for (const [index, answer] of answers.entries()) {
      await blanks.nth(index).clear();
      await blanks.nth(index).pressSequentially(String(answer));
    }
    await student.press("Check");
  };
  await expect(result).toHaveText("4 to fill in.");

  // The third forgets that `inner` is alive.
  await fill([-1, 1, 1, 0]);
  await expect(result).toHaveText("3 of 4 right.");
  await expect(blanks.nth(2)).toHaveAttribute("aria-invalid", "true");
  await expect(panel.locator(".notice")).toContainText(/A destructor is skipped.*throws int.*destroy inner/);
  await expectAccessible(page);

  await student.press("Watch it");
  await expect(page.getByRole("status", { name: "What the switches change" })).toContainText("skipped");
  await expect(panel).not.toContainText("belongs");

  const handedIn = await openFresh(await student.link());
  await handedIn.tab("Exercise");
  await expect(handedIn.page.getByRole("status", { name: "Result" })).toHaveText("3 of 4 right.");

  await student.tab("Exercise");
  await fill([-1, 1, 2, 0]);
  await expect(result).toContainText("All right");
  await student.press("Show the solution");
  await student.tab("State stores");
  await expect(student.lines(".added").first()).toBeVisible();
});
