// Setting an exercise, handing it in, and marking a class.

import { expect, expectAccessible, fragment, sample, test } from "./fixtures";
import type { Playground } from "./playground";

const result = (app: Playground) => app.page.getByRole("status", { name: "Result" });

async function mark(app: Playground, links: string[]) {
  await app.pick("Exercises", /^Mark the links/);
  await app.page.getByRole("textbox", { name: /students' links/ }).fill(links.join("\n"));
  await expect(app.page.getByRole("status", { name: "Marking" })).toContainText(`of ${links.length} marked`);
  return app.page.getByRole("table", { name: "Marks" }).locator("tbody tr");
}

test("stores are set without the solution, handed in and marked", async ({ app, openFresh }) => {
  const ir = sample("clean.ll");
  await app.paste(ir);
  const link = await app.exerciseLink(async () => {
    await expect(app.page.getByText("cannot keep answers secret")).toBeVisible();
    await app.page.getByRole("switch", { name: /see the solution/ }).click();
    await expectAccessible(app.page);
  });
  const student = await openFresh(link);

  await expect(student.page.getByRole("tab")).toHaveText(["Exercise"]);
  await expect(student.page.getByRole("button", { name: /Check|solution/ })).toHaveCount(0);
  for (const [index, number] of ["-1", "1", "1", "0"].entries()) {
    await student.panel.getByRole("spinbutton").nth(index).fill(number);
  }
  const first = await student.handIn("=Zoë");
  await expect(student.page.getByRole("textbox", { name: "Your link" })).toHaveValue(first);
  await expectAccessible(student.page);
  await student.panel.getByRole("spinbutton").nth(2).fill("2");
  await expect(student.page.getByRole("textbox", { name: "Your link" })).toHaveCount(0);
  const second = await student.handIn("Second");

  await (await student.show("IR")).pressSequentially("oops");
  expect(await student.text()).toBe(ir);
  await expect(student.page.getByRole("radiogroup", { name: "Personality" })).toHaveCount(0);
  await student.press("Exercises");
  await expect(student.page.getByRole("switch")).toHaveCount(0);

  const other = fragment(ir.replace("i32 1", "i32 2"), { exercise: { name: "Other", answers: [-1] } });
  const crowd = Array.from({ length: 296 }, (_, n) =>
    fragment(ir, { exercise: { name: `Student ${n}`, answers: [-1, 1, 2, n % 4] } }),
  );
  const rows = await mark(app, [first, second.slice(0, 300), other, second, ...crowd]);
  await expect(rows.nth(0)).toHaveText(/^=Zoë34Storing 1 before step .* A destructor is skipped/);
  await expect(rows.nth(1)).toContainText("cut short");
  await expect(rows.nth(2)).toContainText("not the one that was set");
  await expect(rows.nth(3)).toHaveText("Second44");
  const { text } = await app.downloaded(() => app.press("Download as CSV"));
  expect(text).toMatch(/^\uFEFFname,right,total,notes\n'=Zoë,3,4,/);
});

test("the output is predicted, checked, handed in and marked", async ({ app, openFresh }) => {
  await app.paste(`target triple = "i686-pc-windows-msvc"
@text = constant [8 x i8] c"one two\\00"
declare i32 @puts(ptr)
define i32 @main() {
  call i32 @puts(ptr @text)
  ret i32 0
}`);
  const student = await openFresh(await app.exerciseLink(() => app.choose("Predict the output")));

  await expect(student.page.getByRole("tab")).toHaveText(["Exercise"]);
  const prediction = student.page.getByRole("textbox", { name: "Your prediction" });
  await prediction.fill("one three");
  await student.press("Check");
  await expect(result(student)).toContainText("has three where the program prints two");
  await expectAccessible(student.page);
  const wrong = await student.handIn("First");
  await prediction.fill("one\ntwo");
  await student.press("Check");
  await expect(result(student)).toContainText("Right.");
  const right = await student.handIn("Second");
  await student.press("Show the solution");
  await student.press("Watch it run");
  expect(await student.output()).toContain("one two");

  // Marking needs no program on view.
  await app.pick("Help", "Paste your own C++ or IR");
  await expect(await mark(app, [wrong, right])).toHaveText([/^First01/, "Second11"]);
  await expectAccessible(app.page);
});

test("links that are pasted anywhere are marked, outlast a reload and stay out of the page's link", async ({
  app,
  site,
  openFresh,
}) => {
  const link = (name: string, last: number) =>
    site.url + fragment(sample("clean.ll"), { exercise: { name, answers: [-1, 1, 2, last] } });
  const source = await app.text("Source");
  await app.pasteAt(app.source, `${link("First", 0)}\r\n\r\n${link("Second", 9)}\r\n`);
  const rows = app.page.getByRole("table", { name: "Marks" }).locator("tbody tr");
  await expect(rows).toHaveText(["First44", /^Second34Storing 9 .* is wrong/]);
  await app.page.reload();
  await expect(rows).toHaveCount(2);
  await app.drop("late.txt", link("Late", 0));
  await expect(rows).toHaveText([/^First/, /^Second/, "Late44"]);
  expect(await app.text("Source")).toBe(source);
  const other = await openFresh(await app.link());
  await expect(other.page.getByRole("textbox", { name: /students' links/ })).toHaveValue("");
});

test("a store that the teacher has switched off is no part of a prediction", async ({ app, openFresh }) => {
  await app.press("Watch a throw");
  await app.within("What if…", () => app.page.getByRole("switch", { name: /before fail/ }).click());
  expect(await app.output()).not.toContain("destroyed");
  const student = await openFresh(await app.exerciseLink(() => app.choose("Predict the output")));
  await student.page.getByRole("textbox", { name: "Your prediction" }).fill("destroyed caught 42");
  await student.press("Check");
  await expect(result(student)).toContainText("Right.");
});

test("a link in a mail opens, and an embed of a prediction shows its program", async ({ app, site }) => {
  const exercise = { fixed: true, prediction: { run: {}, answer: "" } };
  const settings = { exercise, tab: "exercise", title: "Week 3", source: "void mine();" };
  await app.pasteAt(app.panel, `Hello,\n${site.url}${fragment(sample("clean.ll"), settings)}\nThanks`);
  await expect(app.page.getByRole("heading", { name: "Week 3" })).toBeVisible();
  await app.open(site.url + fragment(sample("clean.ll"), { ...settings, embed: true }));
  await expect(app.page.getByRole("link", { name: "Open in trylevel" })).toBeVisible();
  await expect(app.page.locator(".cm-line", { hasText: "void mine();" })).toBeVisible();
});
