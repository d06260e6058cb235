// Input as people bring it, and an engine that fails.

import { readFileSync } from "node:fs";
import { expect, longFunction, sample, samplePath, test } from "./fixtures";
import { Playground } from "./playground";

test("an empty box shows how to get IR", async ({ app }) => {
  await app.show("IR");
  await app.editor.press("ControlOrMeta+a");
  await app.editor.press("Delete");
  const command = await app.copied(() => app.panel.getByRole("button", { name: "Copy the command" }).click());
  expect(command).toMatch(/^clang --target=i686-pc-windows-msvc .* -emit-llvm f\.cpp$/);
  await app.editor.press("ControlOrMeta+z");
  await expect(app.lines(".added").first()).toBeVisible();
});

test("the wrong kind of input is named, with the way to the right kind", async ({ app }) => {
  const notices = app.page.getByRole("region", { name: "About the input" });
  for (const [name, says] of [
    ["clean.ll", /does not know how that target/],
    ["linux.ll", /does not know that scheme/],
  ] as const) {
    await app.paste(sample(name).replace(/target triple = .*/, 'target triple = "armv7-linux-gnueabihf"'));
    await expect(notices).toContainText(says);
    await expect(notices).toContainText("--target=i686-pc-windows-msvc");
  }
  await expect(notices.getByRole("link")).toHaveAttribute("href", /^https:\/\/godbolt\.org\/clientstate\//);
});

test("files open whether picked or dropped, however Windows saved them", async ({ app }) => {
  const chooser = app.page.waitForEvent("filechooser");
  await app.pick("File", "Open a file");
  await (await chooser).setFiles(samplePath("utf16.ll"));
  await expect(app.lines().first()).toContainText("@work(i32");
  expect(await app.text()).toBe(sample("clean.ll"));

  await app.drop("dropped", Buffer.from([0x4d, 0x5a, 0x90, 0, 3, 0, 0, 0]));
  await expect(app.page.getByRole("region", { name: "About the input" })).toContainText("binary file");
  await app.drop("dropped", readFileSync(samplePath("crlf-bom.ll")));
  await expect(app.lines().first()).toContainText("@work(i32");
  expect(await app.text()).toBe(sample("clean.ll"));
});

test("the source pane fills itself from embedded source", async ({ app }) => {
  await app.paste(sample("embedded-source.ll"));
  await expect(await app.show("Source")).toContainText("Guard outer;");
});

test("names and notes stay text", async ({ app, openFresh }) => {
  const markup = "<img src=x onerror=alert(1)><script>";
  await app.paste(longFunction(2, `"${markup}\\22\\0A"`));
  await app.press("Share");
  await app.page.getByLabel("Title").fill(markup);
  await app.page.getByLabel("Note", { exact: true }).fill(`\`${markup}\``);
  await app.page.keyboard.press("Escape");

  const other = await openFresh(await app.link());
  await expect(other.page.getByRole("heading", { name: markup })).toBeVisible();
  for (const tab of ["Registration", "State stores", "Assembly"]) {
    await other.tab(tab);
    await expect(other.panel).toContainText(markup);
    await expect(other.page.locator("#app script, img[onerror]")).toHaveCount(0);
  }
  const slide = await other.downloaded(() => other.pick("More", "Save as SVG"));
  expect(slide.text).toContain("&lt;script&gt;");
  expect(slide.text).not.toContain("<script");
});

test("the Content-Security-Policy stops inline scripts and styles", async ({ page, site }) => {
  await new Playground(page).open(site.url);
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow(
    /Content.Security.Policy/,
  );
  await expect(page.addStyleTag({ content: "body { display: none }" })).rejects.toThrow();
});

/** Runs `sabotage` in the worker, ahead of the engine, on each request whose `text` holds "BOOM". */
const sabotaged = (sabotage: string) => (file: string, contents: Buffer) =>
  /^engine-.*js$/.test(file)
    ? `addEventListener("message", ({ data }) => {
        if (data instanceof Uint8Array && new TextDecoder().decode(data).includes("BOOM")) { ${sabotage} }
      });${contents}`
    : contents;

test("after a panic the text is kept, the link does not trap, and the engine comes back", async ({
  page,
  site,
}) => {
  // A request that cannot be decoded makes the Rust panic.
  site.rewrite = sabotaged("data.fill(255)");
  const app = await new Playground(page).open(site.url);
  const text = `${longFunction(2)}; BOOM`;
  await app.paste(text);
  await expect(page.getByRole("alert")).toContainText(/crashed.*panicked at/s);
  await expect(page).toHaveURL(await app.link());

  await page.reload();
  await expect(page.getByRole("alert")).toContainText("crashed");
  expect(await app.text()).toBe(text);
  await app.editor.press("ControlOrMeta+End");
  await app.editor.press("Backspace");
  await expect(app.lines().first()).toContainText("@long");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an engine that hangs can be stopped, and typing goes on meanwhile", async ({ page, site }) => {
  site.rewrite = sabotaged(
    "Atomics.wait(new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer), 0, 0)",
  );
  const app = await new Playground(page).open(site.url);
  await app.show("IR");
  await app.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("; BOOM");
  await page.keyboard.press("Backspace");
  await expect(app.editor).toContainText(/; BOO$/);
  await app.press("Stop");
  await app.press("Try again");
  await expect(page.locator(".activity")).toHaveAttribute("data-engine", "idle");
});
