import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures";

const example = readFileSync(join(import.meta.dirname, "../../crates/testkit/data/form2015/cxx.ll"), "utf8");

test("IR of 2015 is named, and controls without meaning are disabled with the reason", async ({
  app,
  page,
}) => {
  await app.choose("SEH");
  await app.paste(example);
  await expect(page.getByRole("region", { name: "About the input" })).toContainText("the 2015 rules apply");
  await expect(page.getByRole("radio", { name: "C++", exact: true })).toBeDisabled();
  await expect(page.getByRole("radiogroup", { name: "Personality" })).toHaveAttribute(
    "title",
    /already outlined/,
  );

  await app.tab("State stores");
  await app.within("Placement", () =>
    expect(page.getByRole("combobox", { name: /^Placement/ })).toHaveAttribute("title", /one placement/),
  );
  await expect(app.lines(".added")).toHaveText([/i32 0/, /i32 1/, /i32 -1/, /i32 2/]);
  await app.tab("Assembly");
  await expect(app.lines(".added").filter({ hasText: "fs:[0]" }).first()).toBeAttached();
  await app.tab("Tables");
  await expect(page.getByRole("table", { name: "Handler map" })).toContainText("f.catch");
  await app.tab("Graph");
  await expect(page.getByRole("link", { name: /landingpad/ })).toHaveCount(2);
});
