// Puts clang in the site: the compiler, packed, and its licences. Their names all begin with "clang-".

import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

export const CLANG_PACKAGE = resolve("node_modules/@yowasp/clang/gen");
const HEADERS = "../crates/source/include";
const PACKED = "node_modules/.cache/trylevel";

/** The package is an optional dependency, so npm may have left it out. */
export const wantsClang = () => process.env.TRYLEVEL_CLANG !== "no" && existsSync(CLANG_PACKAGE);

/** Static hosts refuse a file of the compiler's 74 MB, and not all of them compress wasm. */
export function addClang(site: string) {
  const wasm = readFileSync(join(CLANG_PACKAGE, "llvm.core.wasm"));
  // Not ".gz", which some hosts would have the browser unpack.
  const name = `clang-${createHash("sha256").update(wasm).digest("hex").slice(0, 8)}.bin`;
  const packed = join(PACKED, name);
  if (!existsSync(packed)) {
    mkdirSync(PACKED, { recursive: true });
    writeFileSync(`${packed}.part`, gzipSync(wasm, { level: 9 }));
    renameSync(`${packed}.part`, packed);
  }
  copyFileSync(packed, join(site, name));
  copyFileSync("clang-licences.txt", join(site, "clang-licences.txt"));
  return { name, bytes: readFileSync(packed).length };
}

type Tree = { [name: string]: Tree | string };

export function headers(folder = HEADERS): Tree {
  const read = (path: string, isFolder: boolean) => (isFolder ? headers(path) : readFileSync(path, "utf8"));
  const entries = readdirSync(folder, { withFileTypes: true });
  return Object.fromEntries(entries.map((it) => [it.name, read(join(folder, it.name), it.isDirectory())]));
}
