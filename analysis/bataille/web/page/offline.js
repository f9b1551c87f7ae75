// The service worker of a static site, which keeps all its files for use with no network.
// site.py puts the constant SITE above this line.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{version: string, files: string[]}} */
// @ts-expect-error: only a built site defines it.
const { version, files } = SITE;
// Other sites on the same host have caches too, even other copies of this one.
const family = `bataille ${worker.registration.scope} `;

async function keepFiles() {
  const cache = await caches.open(family + version);
  await cache.addAll(files.map((name) => new Request(name, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOlderFiles() {
  for (const name of await caches.keys()) {
    if (name.startsWith(family) && name !== family + version) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname.replace(/\/$/, "/index.html");
  const kept = await caches.match(url, { cacheName: family + version });
  // Some hosts redirect index.html to its folder, and a browser will not open a redirected copy.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderFiles()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
