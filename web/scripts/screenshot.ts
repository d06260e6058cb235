// Photographs the built site.
//
//   npm run screenshot -- OUT.png [--size 1366x768] [--scale 1] [--dark] [--paste FILE] [STEP...]
//
// A step is ROLE=NAME, which clicks that element (tab=Assembly, radio=SEH, button=Share), hover=TEXT or
// choose=TEXT for a line of the diff, or shot=OTHER.png for a picture on the way.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { Playground } from "../tests/playground";
import { Site } from "../tests/site";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    size: { type: "string", default: "1366x768" },
    scale: { type: "string", default: "1" },
    dark: { type: "boolean" },
    paste: { type: "string" },
  },
});
const [out, ...steps] = positionals;
const [width = 0, height = 0] = values.size.split("x").map(Number);

const site = await Site.start();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({
  viewport: { width, height },
  deviceScaleFactor: Number(values.scale),
  colorScheme: values.dark ? "dark" : "light",
});
page.on("console", (message) => console.log(message.text()));
page.on("pageerror", (error) => console.log(error));

const app = await new Playground(page).open(site.url);
if (values.paste) await app.paste(readFileSync(values.paste, "utf8"));
for (const step of [...steps, `shot=${out}`]) {
  const [kind = "", name = ""] = step.split(/=(.*)/);
  const line = app.lines().filter({ hasText: name }).first();
  if (kind === "shot") await page.screenshot({ path: name, animations: "disabled" });
  else if (kind === "hover") await line.hover();
  else if (kind === "choose") await line.click();
  else
    await page
      .getByRole(kind as "button", { name, exact: true })
      .first()
      .click();
  await app.settled();
}
await browser.close();
site.stop();
