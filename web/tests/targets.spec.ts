// One function under x64, Linux and Emscripten, beside Win32.

import { expect, expectAccessible, sample, test } from "./fixtures";
import type { Playground } from "./playground";

const SOURCE = `struct Guard { ~Guard(); };
void step(int);
void work(long) {}
void work(int) {
  Guard outer;
  step(1);
  try {
    Guard inner;
    step(2);
    step(3);
  } catch (int) {
  }
}
`;

const call = (app: Playground, name: string) =>
  app.page.getByRole("table", { name: "Calls" }).getByRole("row", { name });
const costs = (app: Playground, scheme: string) =>
  app.page
    .getByRole("region", { name: "What each scheme adds" })
    .getByRole("row", { name: scheme })
    .getByRole("cell");
const radio = (app: Playground, name: string) => app.page.getByRole("radio", { name, exact: true });

async function throwAt(app: Playground, name: string) {
  await call(app, name).getByRole("button", { name: "Throw here" }).click();
  return app.page.getByRole("group", { name: "After the throw" });
}

test("typed source is set beside Win32 for each target, and the user's IR stays", async ({
  app,
  openFresh,
}) => {
  await app.paste(SOURCE, "Source");
  const ir = await app.text();
  await app.tab("Other targets");
  await expect(call(app, "step(2)")).toContainText(/stores 2\s*Row 2 2 inner is alive/);
  await expect(call(app, "step(3)")).toContainText("stays in 2");
  const account = await throwAt(app, "step(2)");
  await expect(account).toContainText("row 2 of the IP-to-state map");
  await expect(account).toContainText(/On the way to .*catch \(int\).*: destroy inner.*also destroy outer/);
  await expectAccessible(app.page);

  await app.choose("Linux");
  await expect(call(app, "step(2)")).toContainText(
    /stores 2.*Landing pad %lpad\d, for catch \(int\) and cleanups/,
  );
  await expect(account).toContainText("On the way to catch (int): call Guard::~Guard(&inner)");
  const link = await app.link();

  await app.choose("Emscripten");
  await expect(app.lines().filter({ hasText: "__invoke_void_i32(ptr @step" })).toHaveCount(3);
  await expect(await throwAt(app, "step(1)")).toContainText("sets the flag __THREW__");
  await expect(costs(app, "Emscripten")).toHaveText(["3", "6", "3", "0", "3", "0"]);
  await expect(costs(app, "x64 Windows")).toHaveText(["0", "0", "0", "0", "0", "11"]);
  expect(await app.text()).toBe(ir);

  const other = await openFresh(link);
  await expect(radio(other, "Linux")).toBeChecked();
  await other.press("Compile for other targets");
  await expect(call(other, "step(1)")).toContainText("Landing pad %lpad, for cleanups");
});

test("the tab follows an edit, and says where a source does not compile", async ({ app }) => {
  await app.tab("Other targets");
  await app.paste(
    "void step(int);\nvoid f(void) {\n  __try { step(1); } __except (1) { step(2); }\n}\n",
    "Source",
  );
  await expect(app.page.getByRole("table", { name: "Scope table" })).toContainText("it takes all");
  await app.source.press("ControlOrMeta+Home");
  await app.page.keyboard.press("Enter");
  await expect(call(app, "step(1)")).toContainText("line 4");
  await app.choose("Linux");
  await expect(app.panel).toContainText("__try is a feature of Windows");
  await expect(costs(app, "Linux")).toHaveText(["The source does not compile for it."]);
});

test("the examples need no clang, and their costs stay right in every mode", async ({ app }) => {
  const fetched: string[] = [];
  app.page.context().on("request", (request) => fetched.push(request.url()));
  await app.tab("Other targets");
  await expect(app.page.getByRole("button", { name: "Compile for other targets" })).toBeVisible();

  await app.pick("Examples", "A catch in Emscripten");
  for (const mode of ["setjmp", "Both", "Wasm setjmp", "Exceptions"]) {
    await app.choose(mode);
    await expect(costs(app, "Win32")).toHaveText(["2", "7", "0", "0", "0", "5"]);
    await expect(costs(app, "Emscripten")).toHaveText(["3", "6", "3", "0", "3", "0"]);
  }
  await app.choose("Linux");
  await expect(app.page.getByRole("table", { name: "Call-site table" })).toBeVisible();
  await app.pick("Lessons", /x64 and Linux/);
  await expect(app.page.getByRole("table", { name: "IP-to-state map" })).toBeVisible();
  expect(fetched.filter((url) => url.includes("clang"))).toEqual([]);
});

test("pasted IR opens on its own side, and x64 has Tables and Graph", async ({ app }) => {
  await app.paste(sample("linux.ll"));
  await expect(radio(app, "Linux")).toBeChecked();
  await expect(call(app, "step(0)")).toContainText("Landing pad %lpad4");

  await app.paste(sample("windows-x64.ll"));
  await expect(app.page.getByRole("tab")).toHaveText(["Tables", "Graph", "Other targets"]);
  await expect(radio(app, "x64 Windows")).toBeChecked();
  await app.tab("Graph");
  await expect(app.panel).toContainText("step(0)");
  await app.tab("Tables");
  await expect(app.page.getByRole("table", { name: "IP-to-state map" })).toBeVisible();
  const line = app.panel.getByRole("listitem").filter({ hasText: "step(i32 0)" });
  await line.hover();
  await line.getByRole("button", { name: "Throw here" }).click();
  await expect(app.page.getByRole("group", { name: "After the throw" })).toContainText("step(0)");
});
