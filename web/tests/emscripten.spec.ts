// The Emscripten tab, its modes in the link, and the examples that set it against Win32.

import { expect, expectAccessible, sample, test } from "./fixtures";
import type { Playground } from "./playground";

const WASM = `target triple = "wasm32-unknown-emscripten"

declare i32 @setjmp(ptr)
declare void @step()

define void @idle() {
  ret void
}

define void @attempt(ptr %buffer) {
  %jumped = call i32 @setjmp(ptr %buffer)
  call void @step()
  ret void
}
`;

const tabs = (app: Playground) => app.page.getByRole("tab");
const mode = (app: Playground, name: string) => app.page.getByRole("radio", { name, exact: true });
const line = (app: Playground, text: string) => app.lines().filter({ hasText: text });

test("wasm IR opens the tab, and the link keeps its mode", async ({ app, openFresh }) => {
  await app.paste(WASM);
  await expect(tabs(app)).toHaveText(["Emscripten"]);
  await expect(mode(app, "setjmp")).toBeChecked();
  await expect(mode(app, "C++")).toBeDisabled();
  await line(app, "__invoke_void(ptr @step)").click();
  await expect(app.explanation).toContainText("A JavaScript wrapper calls step");

  await app.choose("Wasm setjmp");
  await expect(line(app, "invoke void @step()")).toBeVisible();
  await expect(line(app, "__THREW__")).toHaveCount(0);
  await expectAccessible(app.page);

  const other = await openFresh(await app.link());
  await expect(tabs(other)).toHaveText(["Emscripten"]);
  await expect(mode(other, "Wasm setjmp")).toBeChecked();
  await expect(line(other, "invoke void @step()")).toBeVisible();

  await app.paste(sample("clean.ll"));
  await expect(tabs(app).filter({ hasText: "Emscripten" })).toHaveCount(0);
  await expect(tabs(app).filter({ hasText: "Registration" })).toHaveAttribute("aria-selected", "true");
});

test("a mode that LLVM would stop at gives a located message, and a way out", async ({ app }) => {
  await app.pick("Examples", "setjmp in Emscripten");
  await expect(mode(app, "Both")).toBeChecked();
  await app.choose("setjmp");
  await expect(app.panel).toContainText("this function calls setjmp and also has an invoke");
  await expect(app.panel.getByRole("button", { name: /Go to line \d+/ })).toBeVisible();
  await app.choose("Both");
  await expect(line(app, "__wasm_setjmp(")).toBeVisible();
});

test("Linux IR is offered the tab", async ({ app }) => {
  await app.paste(sample("linux.ll"));
  await app.tab("Emscripten");
  await expect(tabs(app).filter({ hasText: "Emscripten" })).toHaveAttribute("aria-selected", "true");
  await expect(line(app, "store i64 0, ptr @__THREW__").first()).toBeVisible();
});

test("the examples compare the schemes, and lead to each other", async ({ app }) => {
  await app.pick("Examples", "A catch on Win32");
  const table = app.page.getByRole("region", { name: "What each scheme adds" });
  const counts = (name: string) => table.getByRole("row", { name }).getByRole("cell");
  await expect(counts("Win32")).toHaveText(["2", "7", "0", "0", "0"]);
  await expect(counts("Emscripten")).toHaveText(["3", "6", "3", "0", "3"]);
  await expectAccessible(app.page);

  await table.getByRole("button", { name: "Emscripten" }).click();
  await expect(tabs(app)).toHaveText(["Emscripten"]);
  await expect(table.getByRole("button", { name: "Win32" })).toBeVisible();
  await app.paste(WASM);
  await expect(table).toBeHidden();
});
