// Serves the built site as a plain static host would: on loopback, under a sub-path.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";

const DIST = join(import.meta.dirname, "../../dist");
const PATH = "/some/course/";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export class Site {
  url = "";
  /** Lets a test change what is served, as a new deployment would. */
  rewrite = (_file: string, contents: Buffer): Buffer | string => contents;

  readonly #server = createServer(async ({ url = "" }, response) => {
    const [path = ""] = url.split("?");
    const file = path === PATH ? "index.html" : basename(path);
    const contents = path.startsWith(PATH) && (await readFile(join(DIST, file)).catch(() => false as const));
    if (!contents) return response.writeHead(404).end();
    const headers = { "content-type": TYPES[extname(file)] ?? "text/plain", "cache-control": "max-age=600" };
    response.writeHead(200, headers).end(this.rewrite(file, contents));
  });

  static async start() {
    const site = new Site();
    await new Promise<void>((listening) => site.#server.listen(0, "127.0.0.1", listening));
    site.url = `http://127.0.0.1:${(site.#server.address() as AddressInfo).port}${PATH}`;
    return site;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
