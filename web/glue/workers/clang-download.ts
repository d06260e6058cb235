// Gets clang's one large file, and keeps it for later visits and for use offline.

/** The service worker looks in every cache, and so finds this worker's own script here too. */
const CACHE = `trylevel-clang ${new URL(".", import.meta.url)}`;

export async function fetchAndKeep(file: typeof CLANG_CORE, onProgress: (bytes: number) => void) {
  const url = new URL(file.name, import.meta.url).href;
  // There are no caches over plain HTTP, and they may be forbidden or full. Clang works without them.
  const cache = await self.caches?.open(CACHE).catch(() => undefined);
  const stored = await cache
    ?.match(url)
    .then((response) => response?.blob())
    .catch(() => undefined);
  const packed = stored ?? (await download(url, file.bytes, onProgress));
  if (cache) await keep(cache, url, stored ? undefined : packed).catch(() => {});
  return packed;
}

async function download(url: string, bytes: number, onProgress: (bytes: number) => void) {
  onProgress(0);
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const reader = response.body.getReader();
  const chunks: BlobPart[] = [];
  const percent = (done: number) => Math.floor((100 * done) / bytes);
  let done = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    done += chunk.value.length;
    if (percent(done) > percent(done - chunk.value.length)) onProgress(done);
  }
  // What is kept is never fetched again, so it must not be half a file, or a hotel's login page.
  if (done !== bytes) throw new Error(`${done} bytes came, of ${bytes}`);
  return new Blob(chunks);
}

async function keep(cache: Cache, url: string, fresh: Blob | undefined) {
  for (const old of await cache.keys())
    if (![url, import.meta.url].includes(old.url)) await cache.delete(old);
  if (fresh) await cache.put(url, new Response(fresh));
  if (!(await cache.match(import.meta.url))) await cache.add(import.meta.url);
}
