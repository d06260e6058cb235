// The page as a user works it. Each action returns once the engine has answered.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";

/** One of the samples of IR as people bring it. */
export const samplePath = (name: string) =>
  join(import.meta.dirname, "../../crates/testkit/data/pasted", name);
export const sample = (name: string) => readFileSync(samplePath(name), "utf8");

export class Playground {
  readonly editor: Locator;
  readonly source: Locator;
  readonly panel: Locator;
  readonly explanation: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "LLVM IR" });
    this.source = page.getByRole("textbox", { name: "C or C++ source" });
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
        quietTurns = document.querySelector(".activity:not([data-engine=busy])") ? quietTurns + 1 : 0;
      }
    });
  }

  /** Pastes over everything in the IR editor. */
  async paste(text: string) {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.editor.evaluate((editor, text) => {
      const paste = Object.assign(new Event("paste", { bubbles: true, cancelable: true }), {
        clipboardData: {
          getData() {
            return text;
          },
        },
      });
      editor.dispatchEvent(paste);
    }, text);
    await this.settled();
  }

  async press(name: string | RegExp) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  /** Opens a menu, and picks one of its items. */
  async pick(menu: string, item: string | RegExp) {
    await this.press(menu);
    await this.press(item);
  }

  async choose(radio: string | RegExp) {
    await this.page.getByRole("radio", { name: radio, exact: true }).check();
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

  /** All of the editor's text, of which only part is drawn. */
  text() {
    return this.copied(() => this.press("Copy the IR"));
  }
}
