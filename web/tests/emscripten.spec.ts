// Emscripten's lowering, and its modes in the link.

import { expect, expectAccessible, fragment, sample, test } from "./fixtures";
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
  await expect(tabs(app)).toHaveText(["Other targets"]);
  await expect(mode(app, "setjmp")).toBeChecked();
  await expect(mode(app, "C++")).toBeDisabled();
  await line(app, "__invoke_void(ptr @step)").click();
  await expect(app.explanation).toContainText("A JavaScript wrapper calls step");

  await app.choose("Wasm setjmp");
  await expect(line(app, "invoke void @step()")).toBeVisible();
  await expect(line(app, "__THREW__")).toHaveCount(0);
  await expectAccessible(app.page);

  const other = await openFresh(await app.link());
  await expect(tabs(other)).toHaveText(["Other targets"]);
  await expect(mode(other, "Wasm setjmp")).toBeChecked();
  await expect(line(other, "invoke void @step()")).toBeVisible();

  await app.paste(sample("clean.ll"));
  await app.tab("Registration");
  await expect(app.lines(".added").first()).toBeVisible();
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

test("a link from when the tab was Emscripten's alone still shows the lowering", async ({
  site,
  openFresh,
}) => {
  const app = await openFresh(site.url + fragment(sample("linux.ll"), { tab: "emscripten" }));
  await expect(mode(app, "Emscripten")).toBeChecked();
  await expect(line(app, "store i64 0, ptr @__THREW__").first()).toBeVisible();
});
