// Renders the README and docs/ into the site as plain pages: docs/run.md becomes manual-run.html.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { Marked, type Token, type Tokens } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const ROOT = join(import.meta.dirname, "../..");
const README = join(ROOT, "README.md");

const nameInSite = (path: string) => `manual-${basename(path).toLowerCase().replace(/\.md$/, ".html")}`;
const isOutside = (href: string) => /^[a-z]+:/.test(href);

/** The README comes last, and the others in the order of its table of pages. */
function pages() {
  const readme = readFileSync(README, "utf8");
  const place = (file: string) => readme.lastIndexOf(`(docs/${file})`) >>> 0;
  const docs = readdirSync(join(ROOT, "docs")).filter((file) => extname(file) === ".md");
  return [...docs.sort((a, b) => place(a) - place(b)).map((file) => join(ROOT, "docs", file)), README];
}

function render(path: string, all: string[], site: string) {
  const follow = (token: Token) => {
    if (token.type !== "link" && token.type !== "image") return;
    const [file = "", anchor] = (token as Tokens.Link).href.split("#");
    if (!file || isOutside(file)) return;
    const target = join(dirname(path), file);
    if (token.type === "image") copyFileSync(target, join(site, nameInSite(target)));
    if (token.type === "image" || all.includes(target)) {
      token.href = nameInSite(target) + (anchor ? `#${anchor}` : "");
    } else {
      // The site does not hold the project's other files, so only the link's words stay.
      Object.assign(token, { type: "text" });
    }
  };
  const marked = new Marked(gfmHeadingId(), { walkTokens: follow });
  // What scrolls sideways must be within the keyboard's reach.
  const body = marked
    .parse(readFileSync(path, "utf8"), { async: false })
    .replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  const heading = /<h1[^>]*>(.*?)<\/h1>/.exec(body)?.[1]?.replace(/<[^>]*>/g, "");
  return { name: nameInSite(path), title: path === README ? "About trylevel" : heading, body };
}

/** `policy` is the tag with the page's Content-Security-Policy. */
export function addManual(site: string, styles: string, policy: string) {
  const rendered = pages().map((path, _, all) => render(path, all, site));
  for (const page of rendered) {
    const contents = rendered.map(
      (other) => `<a href="${other.name}"${other === page ? ' aria-current="page"' : ""}>${other.title}</a>`,
    );
    writeFileSync(
      join(site, page.name),
      `<!doctype html>
<html lang="en">
<meta charset="utf-8">
${policy}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title} · trylevel manual</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="${styles}">
<header><a href="./"><img src="icon.svg" alt="" width="22" height="22">trylevel</a><a href="#all-pages">All pages</a></header>
<main>${page.body}</main>
<nav id="all-pages" aria-label="Manual">${contents.join("")}</nav>
</html>
`,
    );
  }
}
