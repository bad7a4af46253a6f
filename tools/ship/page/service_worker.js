// Serves the release that `offline.js` has cached, when the site cannot be reached.

/** With a cached page at hand, a connection that is this slow to answer counts as none. */
const PATIENCE_MILLISECONDS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));

/** @param {Request} request */
async function newestPage(request) {
  const cached = await caches.match(worker.registration.scope);
  // The browser's HTTP cache may hold the page of a release whose files are gone.
  const fresh = fetch(request, { cache: "no-store" });
  if (!cached) {
    return fresh;
  }
  const usable = fresh.then((response) => (response.status < 400 ? response : cached)).catch(() => cached);
  return Promise.race([usable, new Promise((done) => setTimeout(done, PATIENCE_MILLISECONDS, cached))]);
}

/** @param {Request} request */
async function cachedOrFetched(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const { scope } = worker.registration;
  if (request.mode === "navigate") {
    if ([scope, `${scope}index.html`].includes(origin + pathname)) {
      event.respondWith(newestPage(request));
    }
  } else if ([`${scope}manifest.json`, `${scope}icon.png`].includes(request.url)) {
    // A browser knows an installed site by these addresses, so they are the same in every release.
    const cached = async () => (await caches.match(request, { ignoreSearch: true })) ?? Response.error();
    event.respondWith(fetch(request).catch(cached));
  } else if (request.method === "GET" && request.url.startsWith(scope)) {
    event.respondWith(cachedOrFetched(request));
  }
});
