// The service worker of a static site, which keeps all its files for use with no network.
// site.py puts the constant SITE above this line.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{version: string, files: string[]}} */
// @ts-expect-error: only a built site defines it.
const { version, files } = SITE;
// Other sites on the same host have caches too, even other copies of this one.
const family = `bataille ${worker.registration.scope} `;
const PATIENCE_MS = 3000;

// A newer version waits until every page of this one has closed, so that no page gets files of both.
async function keepFiles() {
  const cache = await caches.open(family + version);
  await cache.addAll(files.map((name) => new Request(name, { cache: "no-cache" })));
}

/** @param {string} [kept] */
async function dropFiles(kept) {
  for (const name of await caches.keys()) {
    if (name.startsWith(family) && name !== kept) await caches.delete(name);
  }
}

/** Whether the host now has another version of the site, or something else. If it does not answer, no. */
async function isOutdated() {
  try {
    const response = await fetch(location.href, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.status < 500 && !(await response.text()).includes(version);
  } catch {
    return false;
  }
}

/** @param {Request} request */
async function respond(request) {
  if (request.mode === "navigate" && (await isOutdated())) await Promise.all([dropFiles(), worker.registration.unregister()]);
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname.replace(/\/$/, "/index.html");
  const kept = await caches.match(url, { cacheName: family + version });
  // The browser's own copies may be those of the old site.
  if (!kept) return fetch(request, { cache: "no-cache" });
  // The response is made anew, because a browser will not open an index.html that the host had redirected.
  const headers = new Headers(kept.headers);
  headers.set("Cache-Control", "no-cache");
  return new Response(kept.body, { headers });
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropFiles(family + version).then(() => worker.clients.claim())));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
