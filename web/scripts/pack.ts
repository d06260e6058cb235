// Puts the packed files in the site: the two wasm programs, and the gallery. ../glue/loading.ts unpacks them.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ENTRIES = "gallery/entries";

/** Returns the file's name. It is not ".xz", which a host might refuse to serve. */
function addPacked(site: string, stem: string, input: Buffer | string) {
  const command = ["run", "--quiet", "--package", "trylevel-pack"];
  const packed = execFileSync("cargo", command, { input, maxBuffer: 1 << 30 });
  const name = `${stem}-${createHash("sha256").update(packed).digest("hex").slice(0, 8)}.bin`;
  writeFileSync(join(site, name), packed);
  return name;
}

export function addPrograms(site: string, page: Buffer, engine: Buffer) {
  return { name: addPacked(site, "programs", Buffer.concat([engine, page])), engineBytes: engine.length };
}

/** In the format that `load` in ../gallery/src/lib.rs takes. */
export function addGallery(site: string) {
  const fields = (folder: string) => {
    const has = (file: string) => existsSync(join(ENTRIES, folder, file));
    const read = (file: string) =>
      file && has(file) ? readFileSync(join(ENTRIES, folder, file), "utf8") : "";
    const source = ["source.c", "source.cpp"].find(has) ?? "";
    return [folder, read("about.json"), source, read(source), read("ir.ll")];
  };
  const folders = readdirSync(ENTRIES).filter((folder) => existsSync(join(ENTRIES, folder, "about.json")));
  return addPacked(site, "gallery", folders.sort().flatMap(fields).join("\0").replaceAll("\r\n", "\n"));
}
