// Fetches the page's large files. They are packed with xz, which saves a quarter of what the gzip of a
// static host would leave.

import { XzReadableStream } from "xz-decompress";

async function unpack(name: string) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  return new Response(new XzReadableStream(response.body)).arrayBuffer();
}

/** The two wasm programs are packed as one file, since they have much in common. */
export const programs = unpack(PROGRAMS.name).then(async (bytes) => {
  const [engine, page] = await Promise.all([
    WebAssembly.compile(bytes.slice(0, PROGRAMS.engineBytes)),
    WebAssembly.compile(bytes.slice(PROGRAMS.engineBytes)),
  ]);
  return { page, engine };
});

let gallery: Promise<string> | undefined;

/** `done` is given nothing if the file cannot be had. The next call then tries again. */
export function fetchGallery(done: (file?: string) => void) {
  gallery ??= unpack(GALLERY).then((bytes) => new TextDecoder().decode(bytes));
  const fail = () => {
    gallery = undefined;
    done();
  };
  announce(gallery.then(done, fail));
}

const rest = Promise.withResolvers<void>();

/** What only those who type need. */
export const editing = rest.promise.then(() => import("./editing"));

export function fetchTheRest(onFailure: () => void) {
  rest.resolve();
  announce(editing.catch(onFailure));
  // Browsers offer no service worker over plain HTTP or in a sandboxed frame. The page then needs the network.
  try {
    if (WORK_OFFLINE) navigator.serviceWorker.register("service-worker.js").catch(() => {});
  } catch {}
}

let underWay = 0;

/** The root has the attribute `data-fetching` until all that was asked for is in place. */
async function announce(fetching: Promise<unknown>) {
  document.documentElement.toggleAttribute("data-fetching", ++underWay > 0);
  await Promise.allSettled([fetching]);
  document.documentElement.toggleAttribute("data-fetching", --underWay > 0);
}

announce(rest.promise);
