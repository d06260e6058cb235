// Faulty IR and faulty records, as the list under the editor shows them.

import { expect, longFunction, sample, test } from "./fixtures";

test("a pasted record is checked as it stands, and a wrong store shows its path", async ({ app }) => {
  const problems = app.page.getByRole("list", { name: "Problems" });
  await app.paste(sample("already-lowered.ll"));
  await expect(problems).toContainText("right on every path");

  await app.paste(sample("already-lowered.ll").replace("store i32 0,", "store i32 2,"));
  await expect(problems).toContainText(
    "needs state 0, but runs in state 2 on the path %entry → %invoke.cont",
  );
  await expect(problems).toContainText("state 2 is stored here");
  await app.tab("Assembly");
  await expect(app.lines().first()).toBeVisible();
});

test("an example of a lost fault has its note", async ({ app }) => {
  await app.pick("Examples", /A fault after __try/);
  await expect(app.page.getByRole("list", { name: "Problems" })).toContainText("whose scope has ended");
});

test("several faults show at once, at their places in text that was tidied", async ({ app }) => {
  const ir = "define void @f() {\n\u00a0\u00a0rat void\nnext:\n\u00a0\u00a0br label %nxet\n}\n";
  await app.paste(`Here’s my 🙂 attempt:\n\`\`\`llvm\n${ir}\`\`\`\n`);
  const problems = app.page.getByRole("list", { name: "Problems" }).getByRole("listitem");
  await expect(problems).toHaveText([/4:3.*did you mean ret\?/, /6:12.*did you mean %next\?/]);
});

test("deep control flow fits the stack of wasm", async ({ app }) => {
  await app.paste(longFunction(20_000));
  for (const tab of ["State stores", "Assembly", "Tables", "Graph"]) {
    await app.tab(tab);
    await expect(app.page.getByRole("alert")).toHaveCount(0);
  }
  await app.tab("State stores");
  await expect(app.lines(".added").first()).toBeVisible();
});
