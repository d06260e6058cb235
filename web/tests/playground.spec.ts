// The main job: paste, switch personality, read the diffs, share them.

import { expect, sample, test } from "./fixtures";

test("it opens on an example that is already transformed", async ({ app }) => {
  await expect(app.page.getByRole("tab", { name: "Registration" })).toHaveAttribute("aria-selected", "true");
  await expect(app.lines(".added").first()).toBeInViewport();
  await expect(app.source).toContainText("Guard guard;");
});

test("pasted IR takes the example's place", async ({ app }) => {
  await app.paste(sample("clean.ll"));
  await expect(app.page.getByRole("combobox", { name: "Function" })).toHaveValue("work(int)");
  await expect(app.source).toBeHidden();
});
