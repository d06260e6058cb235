// Keeps a copy of the site for use offline. The document comes from the network whenever that answers,
// so a new deployment shows at once; the other files have hashed names and never go out of date.

export {};

declare const self: ServiceWorkerGlobalScope;

const PATIENCE_MS = 3000;
// Several copies of the site may share an origin, and so its caches.
const PREFIX = `trylevel ${self.registration.scope} `;
const CACHE = PREFIX + SITE_FILES.join(" ");

async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request("./", { cache: "no-cache" }), ...SITE_FILES]);
  await self.skipWaiting();
}

async function dropOlderCopies() {
  // The last one stays, for pages that are still open and may have to restart their engine.
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function freshDocument(request: Request) {
  const stored = await caches.match("./", { cacheName: CACHE });
  if (!stored) return fetch(request);
  const options = {
    cache: "no-cache",
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  } as const;
  const fresh = await fetch(request.url, options).catch(() => undefined);
  return fresh && fresh.status < 500 ? fresh : stored;
}

async function storedFile(request: Request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.slice(new URL(self.registration.scope).pathname.length);
  if (request.mode !== "navigate") event.respondWith(storedFile(request));
  else if (path === "" || path === "index.html") event.respondWith(freshDocument(request));
});
