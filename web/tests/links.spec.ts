// The address bar is the link, and nothing that the user wrote is lost.

import { expect, longFunction, test } from "./fixtures";

const MINE = longFunction(2, "mine");

// Never regenerate this.
const RELEASED_LINK =
  "v1.ePnh_N5ew9FBRO_TQTtG4amp2QrGyJ0icAGRBuz8APsZRLXdldA6zOlIo1J4C0RoWxWiC2gjqW1NlHYP0FakWiYFVJmitm-ANRwXSNgKuRQHCloR1UohoqlQywUAKQF8nQ";

const RELEASED_EXERCISE =
  "v1.ePnh_N5eq4b2wFIrUouSM4uBRiCYwJ5SIrCpA3KoVbSuoY5BLLCbBZqYgvWoamuJa68roXWSIZ0jYyNE5xlvUQhtpUL0pgH7UCS2MlFaPDC7FYANO0Q9kwKqTlFbOMA6jgskbIVcjgMFwe3WAkLtFPTGQgFm7VzLBQA-bn9J";
const RELEASED_LINES =
  "v1.ePnh_N5eq8bsr4GyXDGomwQqjpWsTICdtHwlK9PaWuIa50poPWJIT8jYCNFTxlvuQZukEL1pwA4TiU1KlOYNzG4FYCsOUamkgOpO1OYMsELjAglbIRfaQEFwI7WAUKMEvWVQgFkV13IBAO_reBg";

test("a released exercise keeps its answers, and released lines count rows", async ({ site, openFresh }) => {
  const app = await openFresh(`${site.url}#${RELEASED_EXERCISE}`);
  await expect(app.panel.getByRole("spinbutton").first()).toHaveValue("-1");
  await expect(app.panel.getByRole("spinbutton").last()).toHaveValue("0");
  await expect(app.page.getByRole("status", { name: "Result" })).toContainText("right");

  await app.open(`${site.url}#${RELEASED_LINES}`);
  await app.pick("More", "Unfold all lines");
  const chosen = app.page.getByRole("row", { selected: true });
  await expect(chosen).toHaveCount(2);
  await expect(chosen.first()).toHaveAttribute("aria-rowindex", "5");
});

test("a released link opens", { tag: "@main-path" }, async ({ site, openFresh }) => {
  const app = await openFresh(`${site.url}#${RELEASED_LINK}`);
  await expect(app.page).toHaveTitle(/^Week 3/);
  await expect(app.page.getByRole("radio", { name: "SEH", exact: true })).toBeChecked();
  await expect(app.page.getByRole("tab", { selected: true })).toHaveText("State stores");
  await expect(app.source).toHaveText("void f();");
  await expect(app.lines(".added")).toHaveText(["  store i32 0, ptr record.state"]);
});

test("a cut link says so, and stays in the address bar", async ({ site, openFresh }) => {
  const cut = `${site.url}#${RELEASED_LINK.slice(0, -20)}`;
  const app = await openFresh(cut);
  await expect(app.page.getByRole("alert")).toContainText("cut short");
  await expect(app.page).toHaveURL(cut);
  await app.press("Start from an example");
  await expect(app.lines(".added").first()).toBeVisible();
});

test("a damaged link opened over work leaves the work", async ({ app, site }) => {
  await app.paste(MINE);
  const link = await app.link();
  await app.open(`${site.url}#${RELEASED_LINK.slice(0, 50)}xx${RELEASED_LINK.slice(52)}`);
  await expect(app.page.getByRole("alert")).toContainText("damaged");
  await expect(app.page).toHaveURL(link);
});

test("a reload straight after a keystroke loses nothing", { tag: "@main-path" }, async ({ app }) => {
  await app.paste(MINE);
  await app.tab("State stores");
  await app.editor.press("ControlOrMeta+End");
  // With no long timers, the address cannot catch up first.
  await app.page.evaluate(() => {
    const real = window.setTimeout;
    Object.assign(window, { setTimeout: (run: () => void, ms = 0) => (ms < 100 ? real(run, ms) : 0) });
  });
  await app.page.keyboard.type("; last words");
  await app.settled();
  expect(app.page.url()).not.toBe(await app.link());
  await app.page.reload();
  await app.settled();
  expect(await app.text()).toBe(`${MINE}; last words`);
  await expect(app.page.getByRole("tab", { selected: true })).toHaveText("State stores");
  await expect(app.page).toHaveURL(await app.link());
});

test("there are three ways back from an example", async ({ app, site }) => {
  await app.paste(MINE);
  await app.pick("Examples", "Try and catch");
  await app.press("Back to my work");
  expect(await app.text()).toBe(MINE);

  await app.pick("Examples", "Nested scopes");
  await expect(app.page).toHaveURL(await app.link());
  await app.page.goBack();
  await expect(app.panel).toContainText("@mine");

  await app.page.goto("about:blank");
  await app.open(site.url);
  await app.pick("Examples", /^mine/);
  expect(await app.text()).toBe(MINE);
});

test("there is a way back from a link opened over work", async ({ app, site }) => {
  await app.paste(MINE);
  await app.page.keyboard.type("; unsaved");
  await app.open(`${site.url}#${RELEASED_LINK}`);
  await expect(app.page).toHaveTitle(/^Week 3/);
  await app.press("Back to my work");
  expect(await app.text()).toBe(`${MINE}; unsaved`);
});

test("a draft that an earlier release stored opens whole", async ({ app }) => {
  const drafts = JSON.stringify([{ fragment: RELEASED_LINK, name: "Week 3", time: 1_790_000_000_000 }]);
  await app.page.evaluate((drafts) => localStorage.setItem("trylevel.drafts", drafts), drafts);
  await app.pick("Examples", /^Week 3/);
  await expect(app.source).toHaveText("void f();");
  await expect(app.compiler).toBeEmpty();
  await expect(app.lines(".added")).toHaveText(["  store i32 0, ptr record.state"]);
});

test("Share says how long the link is, and saves it as a file that opens", async ({
  app,
  site,
  openFresh,
}) => {
  await app.paste(MINE);
  await app.tab("State stores");
  const link = await app.link();
  const file = await app.downloaded(() => app.pick("Share", "Save the link as a file"));
  await expect(app.page.getByText(`in ${link.length} characters`)).toBeVisible();
  expect(file).toEqual({ name: "mine.trylevel.txt", text: `${link}\n` });

  const other = await openFresh(site.url);
  await other.drop(file.name, file.text);
  await expect(other.page).toHaveURL(link);
});
