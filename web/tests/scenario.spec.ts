// The search for a scenario, and the Scenario form.

import { readFileSync } from "node:fs";
import { expect, expectAccessible, sample, test } from "./fixtures";
import { inCrates, type Playground } from "./playground";

const program = (name: string) => readFileSync(inCrates("narration/tests/search/programs", name), "utf8");
const story = (app: Playground) => app.panel.locator(".run-story");
const warnings = (app: Playground) => app.panel.locator(".notice.warning");

async function throwAt(app: Playground, call: RegExp) {
  await app.tab("State stores");
  const line = app.panel.locator(".cell.right", { hasText: call }).first();
  await line.hover();
  await line.getByRole("button", { name: "Throw here" }).click();
  await app.settled();
}

/** `step(2)` is behind `%condition`, with a cleanup of its own. */
const guarded = (condition: string) => `target triple = "i686-pc-windows-msvc"
@mode = external global i32
declare void @step(i32)
declare i32 @status()
declare void @tidy() nounwind
declare i32 @__CxxFrameHandler3(...)
define void @work() personality ptr @__CxxFrameHandler3 {
  %status = call i32 @status()
  %mode = load i32, ptr @mode
  ${condition}
  br i1 %condition, label %then, label %done
then:
  invoke void @step(i32 2) to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %pad = cleanuppad within none []
  call void @tidy() [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
}`;
const BOTH = `%ok = icmp eq i32 %status, 200
  %on = icmp slt i32 %mode, 0
  %condition = and i1 %ok, %on`;
const NEVER = `%square = mul i32 %status, %status
  %condition = icmp eq i32 %square, 2`;

test("Throw here gets past conditions, and its rules outlive a reload and an edit", async ({
  app,
  openFresh,
}) => {
  await app.paste(guarded(BOTH));
  await throwAt(app, /invoke.*step/);
  const told = /status on line \d+ returns 200\..*reads -1 from mode\. step on line \d+ throws/;
  await expect(story(app)).toHaveText(told);

  const fresh = await openFresh(await app.link());
  await expect(story(fresh)).toHaveText(told);
  const editor = await fresh.show("IR");
  await editor.getByText("%status = call").click();
  await editor.press("Home");
  await fresh.pasteAt(editor, "call void @step(i32 1)\n  call void @step(i32 0)\n  ");
  await expect(story(fresh)).toContainText("step on line 17 throws");
  await expect(warnings(fresh)).toHaveCount(0);

  await fresh.press("Scenario");
  await expect(fresh.page.getByRole("textbox", { name: "Result" })).toHaveValue("200");
  await expect(fresh.page.getByRole("combobox", { name: /^Read from mode/ })).toHaveValue("-1");
  await expectAccessible(fresh.page);
});

test("a search that fails is no finding", async ({ app, openFresh }) => {
  await app.paste(guarded(NEVER));
  await throwAt(app, /invoke.*step/);
  await expect(warnings(app)).toContainText("No way was found to step");

  const student = await openFresh(await app.exerciseLink());
  const check = async (number: string) => {
    await student.panel.getByRole("spinbutton").first().fill("-1");
    await student.panel.getByRole("spinbutton").last().fill(number);
    await student.press("Check");
  };
  await check("-1");
  await expect(student.page.getByRole("status", { name: "Result" })).toHaveText(/and 1 not tested/);
  await check("999");
  await expect(student.panel.locator(".notice.error")).toContainText("No such state");
});

test("the form stays open through warnings, and refuses what is no count", async ({ app }) => {
  await app.paste(guarded(BOTH));
  await app.tab("Run");
  await app.press("Scenario");
  const type = async (name: string, text: string, call: RegExp) => {
    const field = app.page.getByRole("group", { name: call }).getByRole("textbox", { name });
    await field.fill(text);
    await field.press("Enter");
    await app.settled();
  };
  await type("Result", "abc", /^status/);
  await expect(warnings(app).first()).toHaveText(/^\W*status on line 8 cannot return abc\./);
  await type("Result", "200", /^status/);
  await expect(warnings(app)).toHaveCount(0);
  for (const text of ["0", "abc"]) {
    await type("on call", text, /^step/);
    await expect(app.page.getByRole("alert").filter({ hasText: "Type 1" })).toBeVisible();
  }
  await type("on call", "", /^step/);
  await expect(app.page.getByRole("alert").filter({ hasText: "Type 1" })).toHaveCount(0);
});

test("each wrong number is watched making its own mistake", async ({ app, openFresh }) => {
  await app.paste(sample("clean.ll"));
  const student = await openFresh(await app.exerciseLink());
  for (const [index, number] of ["-1", "1", "1", "1"].entries()) {
    await student.panel.getByRole("spinbutton").nth(index).fill(number);
  }
  await student.press("Check");
  await student.page.getByRole("button", { name: "Watch it" }).last().click();
  await expect(student.page.getByRole("status", { name: "What the switches change" })).toContainText(
    "The wrong handler gets the exception",
  );
});

test("a class's bases come from typed source, and can be named where the IR lacks them", async ({
  app,
  openFresh,
}) => {
  test.slow();
  await app.paste(program("bases.cpp"), "Source");
  expect(await app.output()).toBe("lock notfound unlock error 0 ");

  await app.paste((await app.text("IR")).replace(/^; bases of.*$/gm, ""));
  await app.tab("Run");
  await expect(warnings(app)).toContainText("does not say whether NotFound derives from Error");
  await app.press("Scenario");
  const bases = app.page.getByRole("group", { name: "NotFound derives from" });
  await bases.getByRole("checkbox", { name: "Error" }).click();
  await expect(warnings(app)).toHaveCount(0);
  await expectAccessible(app.page);
  await app.page.keyboard.press("Escape");
  const fresh = await openFresh(await app.link());
  expect(await fresh.output()).toBe("lock notfound unlock error 0 ");
});
