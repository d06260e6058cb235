// Whole programs print in the page what they print elsewhere. One page takes them all in turn, as clang
// is slow to start, and so whatever one leaves behind meets the next.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./fixtures";
import { inCrates } from "./playground";

test.describe.configure({ timeout: 900_000 });

function programs(folder: string) {
  const read = (name: string) => readFileSync(inCrates(folder, name), "utf8");
  const names = readdirSync(inCrates(folder)).filter((name) => /\.c(pp)?$/.test(name));
  expect(names).not.toEqual([]);
  return names.map((name) => ({ name, source: read(name), output: read(name.replace(/\w+$/, "out")) }));
}

const asksForEHa = ({ source }: { source: string }) => source.startsWith("// eh: a");

test("programs as students write them need no settings", async ({ app }) => {
  test.slow();
  for (const { name, source, output } of programs("cli/tests/typed").filter((it) => !asksForEHa(it))) {
    await app.paste(source, "Source");
    // The page shows standard error among the output, and this one program writes to it.
    const shown = name === "library.cpp" ? output.replace(/^(?=Dune|Book)/gm, "x") : output;
    expect.soft(await app.output(), name).toBe(shown);
  }
});

test("programs that catch faults need /EHa and the scopes placement", async ({ app }) => {
  await app.tab("State stores");
  await app.select("Placement", /^Scopes/);
  await app.select("Exception model", "/EHa");
  for (const { name, source, output } of programs("cli/tests/typed").filter(asksForEHa)) {
    await app.paste(source, "Source");
    expect.soft(await app.output(), name).toBe(output);
  }
});

test("pasted IR prints what it does on Microsoft's runtime", async ({ app, site, openFresh }) => {
  const compiler = await openFresh(site.url);
  for (const { name, source, output } of programs("testkit/data/microsoft")) {
    // These were recorded after a switch of personality.
    if (source.includes("// switch:")) continue;
    await compiler.drop(name, source);
    await compiler.select("Optimisation", source.includes("// flags: -O1") ? "-O1" : "-O0");
    await compiler.select("Exception model", source.includes("-fasync-exceptions") ? "/EHa" : "/EHs");
    const ir = await compiler.text();
    await app.paste(
      source.includes("// handler: 4") ? ir.replaceAll("_except_handler3", "_except_handler4") : ir,
    );
    expect.soft(await app.output(), name).toBe(output);
  }
});

test("a run ends by saying why a destructor did not run", async ({ app }) => {
  await app.paste(readFileSync(inCrates("cli/tests/typed/owners.cpp"), "utf8"), "Source");
  await app.tab("Run");
  const stack = app.panel.getByRole("region", { name: "Stack" });
  await expect(stack.locator(".object.under-construction")).toContainText("Part third");
  await app.output();
  const fates = app.panel.getByRole("region", { name: "What became of the objects" });
  await expect(fates).toContainText("The Part on the heap, made on line 17, was leaked");
  await expect(app.panel.getByRole("group", { name: "Output" })).toBeInViewport();
});
