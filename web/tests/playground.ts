// The page as a user works it. Each action returns once clang and the engine have answered.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";

export const inCrates = (...path: string[]) => join(import.meta.dirname, "../../crates", ...path);

/** One of the samples of IR as people bring it. */
export const samplePath = (name: string) => inCrates("testkit/data/pasted", name);
export const sample = (name: string) => readFileSync(samplePath(name), "utf8");

export class Playground {
  readonly editor: Locator;
  readonly source: Locator;
  readonly compiler: Locator;
  readonly strip: Locator;
  readonly panel: Locator;
  readonly explanation: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "LLVM IR" });
    this.source = page.getByRole("textbox", { name: "C or C++ source" });
    this.compiler = page.getByRole("status", { name: "Compiler" });
    this.strip = page.getByRole("button", { name: "Show the input" });
    this.panel = page.getByRole("tabpanel");
    this.explanation = page.getByRole("region", { name: "Explanation" });
  }

  async open(url: string) {
    await this.page.goto(url);
    await this.settled();
    return this;
  }

  async settled() {
    await this.page.evaluate(async () => {
      // Drawing may be spread over several timers, and may ask the engine something more.
      for (let quietTurns = 0; quietTurns < 5; ) {
        await new Promise((resolve) => setTimeout(resolve, 5));
        const isQuiet = !document.querySelector(
          "[data-engine=busy], [data-clang=busy], [data-fetching], #app:not(:has(.activity))",
        );
        quietTurns = isQuiet ? quietTurns + 1 : 0;
      }
    });
  }

  /** Brings the input back, if it has folded away. */
  async unfold() {
    await this.settled();
    if (await this.strip.isVisible()) await this.press("Show the input");
  }

  /** Brings one of the editors into view, and gives it. */
  async show(text: "Source" | "IR") {
    await this.unfold();
    await this.page.getByRole("radio", { name: text, exact: true }).check();
    return text === "IR" ? this.editor : this.source;
  }

  /** Pastes over everything in an editor, and keeps the input on view. */
  async paste(text: string, into: "Source" | "IR" = "IR") {
    const editor = await this.show(into);
    await editor.press("ControlOrMeta+a");
    await this.pasteAt(editor, text);
    await this.unfold();
  }

  async pasteAt(target: Locator, text: string) {
    await target.evaluate((target, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      // Firefox's ClipboardEvent would ignore the data.
      const event = new Event("paste", { bubbles: true, cancelable: true });
      target.dispatchEvent(Object.assign(event, { clipboardData }));
    }, text);
    await this.settled();
  }

  /** Drops a file on the results. */
  async drop(name: string, contents: Buffer | string) {
    const file = { name, bytes: [...Buffer.from(contents)] };
    const dataTransfer = await this.page.evaluateHandle(({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    }, file);
    // Neither clang nor the engine is busy until the file has been read.
    const reading = await this.page.evaluateHandle(() => ({
      done: new Promise((resolve) => {
        const { readAsText } = FileReader.prototype;
        FileReader.prototype.readAsText = function (file) {
          FileReader.prototype.readAsText = readAsText;
          this.addEventListener("loadend", () => resolve(true));
          this.readAsText(file);
        };
      }),
    }));
    await this.panel.dispatchEvent("drop", { dataTransfer });
    await reading.evaluate(({ done }) => done);
    await this.settled();
  }

  /** What the program has printed by the end of its run, less the simulator's own remarks. */
  async output() {
    await this.tab("Run");
    await this.panel.locator(".run").press("End");
    await this.settled();
    return (await this.panel.getByRole("group", { name: "Output" }).allTextContents())
      .join("")
      .replace(/^\[trylevel: .*\n/gm, "");
  }

  async press(name: string | RegExp) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  /** Opens a menu, and picks one of its items. */
  async pick(menu: string, item: string | RegExp) {
    await this.press(menu);
    const folded = this.page.locator(":popover-open details:not([open])");
    if (await folded.filter({ has: this.page.getByText(item, { exact: true }) }).count()) {
      await folded.locator("summary").click();
    }
    await this.press(item);
  }

  /** Opens a menu that stays open, does something in it, and closes it. */
  async within(menu: string | RegExp, action: () => Promise<unknown>) {
    await this.press(menu);
    await action();
    await this.page.keyboard.press("Escape");
    await this.settled();
  }

  /** Turns on a switch in a menu, such as Exact text under More. */
  switchOn(menu: string, name: string) {
    return this.within(menu, () => this.page.getByRole("switch", { name }).check());
  }

  async choose(radio: string | RegExp) {
    await this.page.getByRole("radio", { name: radio, exact: true }).check();
    await this.settled();
  }

  /** Chooses from a list. Those of the state stores are in the Placement menu, which this opens. */
  async select(list: string, option: string | RegExp): Promise<void> {
    const select = this.page.getByRole("combobox", { name: list });
    if (/^(Placement|Compare with)/.test(list) && !(await select.isVisible())) {
      return this.within(/^Placement/, () => this.select(list, option));
    }
    const label = await select.getByRole("option", { name: option, exact: true }).textContent();
    await select.selectOption({ label: label ?? "" });
    await this.settled();
  }

  async tab(name: string) {
    await this.page.getByRole("tab", { name, exact: true }).click();
    await this.settled();
  }

  /** The drawn lines of the diff that match a selector such as ".added", ".left" or ".lit". */
  lines(selector = ".right") {
    return this.panel.locator(`.cell${selector} > code`);
  }

  /** What `action` puts on the clipboard. */
  async copied(action: () => Promise<unknown>) {
    await this.page.evaluate(() => {
      delete document.body.dataset.copied;
      navigator.clipboard.writeText = async (text) => {
        document.body.dataset.copied = text;
      };
    });
    await action();
    return (await this.page.locator("body[data-copied]").getAttribute("data-copied")) ?? "";
  }

  /** The file that `action` downloads. */
  async downloaded(action: () => Promise<unknown>) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  link() {
    return this.copied(() => this.press("Copy link"));
  }

  /** Sets the program as an exercise, with whatever `choices` makes in the menu. */
  async exerciseLink(choices = async () => {}) {
    await this.press("Exercises");
    await choices();
    const link = await this.copied(() => this.press("Copy the link for the students"));
    await this.page.keyboard.press("Escape");
    return link;
  }

  async handIn(name: string) {
    await this.page.getByRole("textbox", { name: "Your name" }).fill(name);
    return this.copied(() => this.press("Hand in"));
  }

  /** All of an editor's text, of which only part is drawn. */
  async text(of: "Source" | "IR" = "IR") {
    await this.show(of);
    return this.copied(() => this.pick("File", of === "IR" ? "Copy the IR" : "Copy the source"));
  }
}
