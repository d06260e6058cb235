// What a teacher does to prepare a class.

import { expect, longFunction, test } from "./fixtures";

test("a title, a note and chosen lines travel in the link", async ({ app, openFresh }) => {
  await app.paste(longFunction(400));
  await app.tab("State stores");
  await app.page.getByRole("grid").press("End");
  await app.lines().filter({ hasText: "(i32 397)" }).click();
  await app
    .lines(".added")
    .last()
    .click({ modifiers: ["Shift"] });
  const chosen = await app.page.getByRole("row", { selected: true }).allTextContents();
  expect(chosen).toHaveLength(6);
  await app.press("Share");
  await app.page.getByLabel("Title").fill("Week 3");
  await app.page.getByLabel("Note", { exact: true }).fill("Why does `step` need these?");
  await app.page.keyboard.press("Escape");

  const { page, explanation } = await openFresh(await app.link());
  await expect(page.getByRole("region", { name: "About this example" })).toHaveText(
    "Week 3Why does step need these?",
  );
  await expect(page.getByRole("row", { selected: true })).toHaveText(chosen);
  await expect(page.getByRole("row", { selected: true }).last()).toBeInViewport();
  await expect(explanation).toContainText("may throw");
});

test("the embed code shows the results alone, and leads to the whole page", async ({ app, site }) => {
  await app.tab("State stores");
  const [link, code] = [await app.link(), await app.copied(() => app.pick("Share", "Copy the embed code"))];
  await app.page.route(`${site.url}notes.html`, (route) =>
    route.fulfill({ contentType: "text/html", body: `<link rel="icon" href="icon.svg">${code}` }),
  );
  await app.page.goto(`${site.url}notes.html`);
  const frame = app.page.frameLocator("iframe");
  await expect(frame.getByRole("grid")).toContainText("store i32 0");
  await expect(frame.getByRole("textbox")).toHaveCount(0);
  await expect(frame.getByRole("link", { name: "Open in trylevel" })).toHaveAttribute("href", link);
});

test("the projector size is larger, and is remembered", async ({ app }) => {
  const size = () =>
    app
      .lines()
      .first()
      .evaluate((line) => Number.parseFloat(getComputedStyle(line).fontSize));
  const normal = await size();
  await app.press("View");
  await app.choose("Projector");
  await app.page.reload();
  expect(await size()).toBeGreaterThan(1.4 * normal);
});

test("a diff can be taken away as Markdown, and chosen lines as SVG", async ({ app }) => {
  await app.tab("State stores");
  expect(await app.copied(() => app.pick("More", "Copy as Markdown"))).toMatch(
    /^```diff$.*^\+ +store i32 0/ms,
  );

  await app.lines(".added").click();
  await app.page.keyboard.press("Shift+ArrowDown");
  const { name, text } = await app.downloaded(() => app.pick("More", "Save chosen lines as SVG"));
  const drawing = await app.page.evaluate(
    (text) => {
      const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
      return {
        root: svg.namespaceURI,
        lines: [...svg.querySelectorAll(":scope > g")].map((line) => line.textContent),
      };
    },
    text.replaceAll("\u00a0", " "),
  );
  expect(name).toMatch(/\.svg$/);
  expect(drawing.root).toBe("http://www.w3.org/2000/svg");
  expect(drawing.lines).toEqual([
    expect.stringMatching(/^\+ +store i32 0/),
    expect.stringContaining("invoke"),
  ]);
});

test("printing shows every row, and no controls", async ({ app }) => {
  await app.paste(longFunction(100));
  await app.tab("State stores");
  await app.page.evaluate(() => {
    window.print = () => {
      document.body.dataset.printedRows = String(document.querySelectorAll(".row").length);
    };
  });
  await app.page.keyboard.press("ControlOrMeta+p");
  const rows = (await app.page.getByRole("grid").getAttribute("aria-rowcount")) ?? "";
  expect(Number(rows)).toBeGreaterThan(200);
  await expect(app.page.locator("body")).toHaveAttribute("data-printed-rows", rows);

  await app.page.emulateMedia({ media: "print" });
  await expect(app.page.getByRole("button")).toHaveCount(0);
  expect(await app.page.getByRole("grid").evaluate((grid) => grid.clientHeight)).toBeGreaterThan(1000);
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("a new deployment reaches a returning user, and then works offline", async ({ app, site }) => {
    const { page } = app;
    const copies = () => page.evaluate(async () => (await caches.keys()).length);
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    const takenOver = await page.evaluateHandle(() => ({ worker: navigator.serviceWorker.controller }));
    site.rewrite = (file, contents) =>
      /\.html$|^service/.test(file)
        ? `${contents}`.replace("icon.svg", "v2/icon.svg").replace('"en"', '"en-GB"')
        : contents;
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect
      .poll(() => takenOver.evaluate(({ worker }) => worker !== navigator.serviceWorker.controller))
      .toBe(true);
    expect(await copies()).toBe(2);

    site.stop();
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", "en-GB");
    await app.tab("State stores");
    await expect(app.lines(".added")).toContainText("store i32 0");
  });

  test("a new deployment shows on the first visit after it", async ({ app, site }) => {
    await app.page.waitForFunction(() => navigator.serviceWorker.controller);
    site.rewrite = (file, contents) =>
      file === "index.html" ? `${contents}`.replace('"en"', '"en-GB"') : contents;
    await app.page.goto("about:blank");
    await app.open(site.url);
    await expect(app.page.locator("html")).toHaveAttribute("lang", "en-GB");
  });
});
