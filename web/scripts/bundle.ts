// Trunk's last step. Bundles the two wasm programs with their glue and the styles, under names that
// change with their contents, so that no cache can mix the files of two deployments.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { addClang, CLANG_PACKAGE, headers, wantsClang } from "./clang";
import { addManual } from "./manual";
import { addGallery, addPrograms } from "./pack";

const PAGE = "glue/main.ts";
const site = process.env.TRUNK_STAGING_DIR ?? "";
if (!site) throw new Error("This script is a Trunk hook: run `trunk build`.");

const fromTrunk = { "trylevel:page": "trylevel-web.js", "trylevel:engine": "trylevel-worker.js" };

function takeWasm(program: string) {
  const path = join(site, `trylevel-${program}_bg.wasm`);
  const bytes = readFileSync(path);
  rmSync(path);
  return bytes;
}

/** Returns the name of the bundle. Each of `constants` replaces the identifier of that name. */
async function bundle(entry: string, name: string, constants: Record<string, unknown> = {}) {
  const { metafile } = await build({
    entryPoints: [entry],
    entryNames: name,
    chunkNames: "[name]-[hash]",
    splitting: entry === PAGE,
    outdir: site,
    bundle: true,
    minify: true,
    format: entry.includes("service") ? "iife" : "esm",
    target: "es2023",
    // Clang's wasm, but for the large core, is small enough to go in its worker.
    loader: { ".wasm": "binary" },
    // The package imports this only under Node.js.
    external: ["node:fs/promises"],
    alias: {
      ...Object.fromEntries(Object.entries(fromTrunk).map(([module, file]) => [module, join(site, file)])),
      "trylevel:glue": "./glue/index.ts",
      "trylevel:clang": CLANG_PACKAGE,
    },
    define: Object.fromEntries(Object.entries(constants).map(([key, value]) => [key, JSON.stringify(value)])),
    // wasm-bindgen repeats a key in its table of imports, harmlessly.
    logOverride: { "duplicate-object-key": "silent" },
    metafile: true,
  });
  const [path = ""] = Object.entries(metafile.outputs).find(([, it]) => it.entryPoint === entry) ?? [];
  return basename(path);
}

const indexPath = join(site, "index.html");
const index = readFileSync(indexPath, "utf8");
// `trunk serve` adds an inline script that reloads the page. The policy would block it, and a page
// under development has no use for an offline copy.
const autoreload = index.includes("__TRUNK_ADDRESS__");

const [policy = ""] = /<meta http-equiv[^>]*>/.exec(index) ?? [];

const worker = await bundle("glue/workers/engine.ts", "engine-[hash]");
const script = await bundle(PAGE, "page-[hash]", {
  PROGRAMS: addPrograms(site, takeWasm("web"), takeWasm("worker")),
  GALLERY: addGallery(site),
  ENGINE_WORKER: worker,
  WORK_OFFLINE: !autoreload,
});
const styles = await bundle("styles/page.css", "page-[hash]");
for (const file of Object.values(fromTrunk)) rmSync(join(site, file));

// Only those who compile need clang, so the offline copy leaves it out. Its worker keeps it instead.
const files = readdirSync(site).filter((file) => file !== "index.html");
await bundle("glue/workers/service.ts", "service-worker", { SITE_FILES: files.sort() });

// The offline copy leaves out the manual too, so that a first visit does not fetch it.
addManual(site, await bundle("styles/manual.css", "manual-[hash]"), policy);

async function clangTag() {
  const core = addClang(site);
  const script = await bundle("glue/workers/clang.ts", "clang-[hash]", {
    CLANG_CORE: core,
    HEADERS: headers(),
  });
  return `<meta name="clang" content="${script}" data-bytes="${core.bytes}">`;
}
if (!wantsClang()) console.warn("This site is built without clang, so it will not compile C or C++.");

// The page's script imports these at once, which the browser would learn only on reading it.
const chunks = files.filter((file) => file.startsWith("chunk-"));
const preloads = chunks.map((file) => `<link rel="modulepreload" href="${file}">`).join("");

const linked = index
  .replace("</head>", `${preloads}</head>`)
  .replace('<meta name="clang">', wantsClang() ? await clangTag() : "")
  .replace(/ *<link data-trunk.*\s*\n/, "")
  .replace('"page.js"', `"${script}"`)
  .replace('"page.css"', `"${styles}"`);
writeFileSync(indexPath, autoreload ? linked.replace(policy, "") : linked);
