// Serves the built site as a plain static host would: on loopback, under a sub-path.

import { readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";

export const DIST = join(import.meta.dirname, "../../dist");
const PATH = "/some/course/";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

export class Site {
  url = "";
  /** Lets a test change what is served, as a new deployment would. */
  rewrite = (_file: string, contents: Buffer): Buffer | string => contents;
  /** Clang's download stops halfway, until this settles. If it is rejected, the connection breaks. */
  halfway?: () => Promise<void>;
  /** Lets a test or a benchmark hold a file back, or send it gzipped. */
  send?: (file: string, body: Buffer, response: ServerResponse) => Promise<unknown>;
  /** The files that were asked for, in order. */
  readonly served: string[] = [];

  readonly #server = createServer(async ({ url = "" }, response) => {
    const [path = ""] = url.split("?");
    const file = path === PATH ? "index.html" : basename(path);
    const contents = path.startsWith(PATH) && (await readFile(join(DIST, file)).catch(() => false as const));
    if (!contents) return response.writeHead(404).end();
    const headers = { "content-type": TYPES[extname(file)] ?? "text/plain", "cache-control": "max-age=600" };
    const body = Buffer.from(this.rewrite(file, contents));
    this.served.push(file);
    response.setHeaders(new Map(Object.entries(headers)));
    if (this.send) return this.send(file, body, response);
    response.writeHead(200, { "content-length": body.length });
    if (!this.halfway || !/^clang.*\.bin$/.test(file)) return response.end(body);
    await new Promise((sent) => response.write(body.subarray(0, body.length >> 1), sent));
    await this.halfway().then(
      () => response.end(body.subarray(body.length >> 1)),
      () => response.destroy(),
    );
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
