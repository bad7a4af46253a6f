// Caches the release that this page runs, from which `service_worker.js` starts it with no connection.
//
// A release's files have addresses of their own, so no cache can mix two releases. Its page is cached
// last, and the old release is dropped only then, so whichever page is in a cache has all its files.

/** @param {string} files The addresses that the page needs, with spaces between them. */
export async function cacheRelease(files) {
  // A page that is not served securely has neither of these.
  if (!("serviceWorker" in navigator && "caches" in globalThis)) {
    return;
  }
  const { scope } = await navigator.serviceWorker.register("service_worker.js");
  const prefix = `coinop ${scope} `;
  const cache = await caches.open(prefix + files);
  if (!(await cache.match(scope))) {
    const page = await fetch("index.html", { cache: "no-store" });
    const html = await page.text();
    // The site may have been replaced since this page was loaded.
    if (!page.ok || !html.includes(`"${files}"`)) {
      return;
    }
    // The page has just fetched these, so the browser's own cache is likely to have them.
    await cache.addAll(files.split(" ").map((file) => new Request(file, { cache: "force-cache" })));
    await cache.put(scope, new Response(html, { headers: { "Content-Type": "text/html" } }));
  }
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== prefix + files) {
      await caches.delete(name);
    }
  }
}
