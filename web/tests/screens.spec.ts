// Short and narrow screens, where the result must still get most of the room.

import type { Locator } from "@playwright/test";
import { expect, test } from "./fixtures";
import type { Playground } from "./playground";

/** How much of the window an element covers, from 0 to 1. */
const share = (element: Locator) =>
  element.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const seen = (from: number, to: number, size: number) =>
      Math.max(0, Math.min(to, size) - Math.max(from, 0)) / size;
    return seen(left, right, innerWidth) * seen(top, bottom, innerHeight);
  });

/** The controls of the header that lie over one another, or outside the window. */
const clashes = ({ page }: Playground) =>
  page.locator(".top :is(h1, button, select, a, .segmented):visible").evaluateAll((all) => {
    const boxes = all.map((it) => it.getBoundingClientRect());
    const meet = (a: DOMRect, b: DOMRect) =>
      a !== b && a.left + 1 < b.right && b.left + 1 < a.right && a.top < b.bottom && b.top < a.bottom;
    const isBad = (box?: DOMRect) => box && (box.right > innerWidth || boxes.some((it) => meet(box, it)));
    return all.filter((_, index) => isBad(boxes[index])).map((it) => it.textContent);
  });

async function expectRoomInEveryTab(app: Playground, what: string, ...sizes: [number, number][]) {
  // Run comes last, as presenting hides the tabs.
  for (const tab of (await app.page.getByRole("tab").allTextContents()).reverse()) {
    await app.tab(tab);
    for (const [width, height] of sizes) {
      await app.page.setViewportSize({ width, height });
      await app.settled();
      const where = `${what}, ${tab}, ${width}×${height}`;
      expect.soft(await share(app.panel), where).toBeGreaterThan(0.5);
      // The labels and the explanation must not be what fills it.
      for (const rows of await app.panel.getByRole("grid").all()) {
        expect.soft(await share(rows), `the rows of ${where}`).toBeGreaterThan(0.4);
      }
      expect.soft(await clashes(app), where).toEqual([]);
      const sideways = await app.page.evaluate(() => document.documentElement.scrollWidth);
      expect.soft(sideways, where).toBe(width);
      for (const part of [".run-narration", ".run-stack", ".run-output"]) {
        if (tab === "Run" && height > 600)
          await expect.soft(app.panel.locator(part), where).toBeInViewport({ ratio: 0.95 });
      }
    }
  }
}

test("the result gets most of the screen, at every size and in every tab", async ({ app, openFresh }) => {
  await app.press("Watch a throw");
  await expectRoomInEveryTab(app, "an example", [844, 340], [360, 600], [390, 844], [1024, 768], [1280, 720]);

  const code = await app.copied(() => app.pick("Share", "Copy the embed code"));
  await app.page.keyboard.press("Escape");
  await expectRoomInEveryTab(await openFresh(/src="(.*?)"/.exec(code)?.[1] ?? ""), "an embed", [344, 560]);

  await app.pick("Lessons", /^2\./);
  await expectRoomInEveryTab(app, "a lesson", [1366, 650]);

  await app.pick("Examples", "A throw, start to finish");
  await app.within("View", () => app.choose("Projector"));
  await expectRoomInEveryTab(app, "the projector", [1024, 768], [1280, 720]);
});

test("the header is one line on a laptop", async ({ app }) => {
  for (const width of [1024, 1152, 1280, 1366, 1440, 1536]) {
    await app.page.setViewportSize({ width, height: 720 });
    expect((await app.page.getByRole("banner").boundingBox())?.height, `at ${width}`).toBeLessThan(50);
  }
});

test("on a phone, Watch it run goes to the run, and the objects' fates are shown whole", async ({ app }) => {
  await app.page.setViewportSize({ width: 390, height: 844 });
  await app.pick("Lessons", /^1\./);
  await app.page.locator(".lesson-choices button").first().click();
  await app.press("Watch it run");
  expect(await share(app.panel)).toBeGreaterThan(0.9);
  await app.page.keyboard.press("End");
  const fates = app.panel.getByRole("region", { name: "What became of the objects" });
  await expect(fates).toBeInViewport({ ratio: 1 });
});

test("a frame's note does not overprint a long name", async ({ app }) => {
  const name = "a_function_with_a_very_long_name_indeed_and_then_some";
  await app.paste(`declare void @${name}()\ndefine void @f() {\n  call void @${name}()\n  ret void\n}`);
  await app.tab("Run");
  const frame = app.panel.locator(".frame.source");
  const [title, note] = [
    await frame.locator("> .title").boundingBox(),
    await frame.locator("> .note").boundingBox(),
  ];
  expect(note?.y).toBeGreaterThanOrEqual((title?.y ?? Number.NaN) + (title?.height ?? 0));
});

test("a menu at the foot of a phone opens upwards", async ({ app }) => {
  await app.page.setViewportSize({ width: 390, height: 844 });
  await app.pick("Examples", "Try and catch");
  await app.press("File");
  await expect(app.page.getByRole("button", { name: "Download the source" })).toBeInViewport({ ratio: 1 });
});
