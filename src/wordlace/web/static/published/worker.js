/**
 * The service worker of a published folder. It asks the network first, so that what was published
 * since shows at once, and falls back on copies of the pages, the puzzles and the nearby days.
 *
 * Publishing puts a table above this: FILES gives each path's `revision`, and a daily board's `date`.
 */

/* global FILES */

// A year of boards is too much to download unasked.
const DAYS_KEPT = 31;
const NETWORK_TIMEOUT_MS = 3000;
const ROOT = self.registration.scope;
// Other sites on this host have caches of their own.
const CACHE = `wordlace:1:${ROOT}`;

const keyOf = (path) => `${ROOT}${path}?revision=${FILES[path].revision}`;
const isNear = ({ date }) =>
  !date || Math.abs(Date.parse(date) - Date.now()) <= (DAYS_KEPT + 1) * 86_400_000;

/** Copy each file that should work offline, and has no copy yet. */
async function keepCopies() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const wanted = Object.keys(FILES).filter((path) => isNear(FILES[path]) && !kept.has(keyOf(path)));
  const copy = async (path) => keep(path, await fetch(keyOf(path), { cache: "no-cache" }));
  await Promise.all(wanted.map(copy));
}

async function keep(path, response) {
  if (!response.ok) return;
  // Some hosts redirect page.html to page, and a browser will not show a redirected copy.
  const copy = new Response(await response.blob(), response);
  await (await caches.open(CACHE)).put(keyOf(path), copy);
}

async function dropOldCopies() {
  const cache = await caches.open(CACHE);
  const current = new Set(Object.keys(FILES).map(keyOf));
  const old = (await cache.keys()).filter((request) => !current.has(request.url));
  await Promise.all(old.map((request) => cache.delete(request)));
}

async function respond(event, path) {
  const copy = await (await caches.open(CACHE)).match(keyOf(path));
  // The browser's own cache may hold the page from before the last publishing, for hours.
  const fresh = fetch(event.request, { cache: "no-cache" });
  if (!copy) {
    event.waitUntil(keep(path, (await fresh).clone()));
    return fresh;
  }
  const late = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, copy));
  const usable = fresh.then((response) => (response.status < 500 ? response : copy));
  return Promise.race([usable.catch(() => copy), late]);
}

self.addEventListener("install", (event) => {
  event.waitUntil(keepCopies().then(() => self.skipWaiting()));
});
self.addEventListener("activate", (event) => {
  event.waitUntil(dropOldCopies().then(() => self.clients.claim()));
});
self.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT)) return;
  const name = url.slice(ROOT.length).split(/[?#]/)[0] || "index.html";
  const path = [name, `${name}.html`].find((each) => Object.hasOwn(FILES, each));
  if (!path) return;
  event.respondWith(respond(event, path));
  if (mode === "navigate") event.waitUntil(keepCopies().catch(() => {}));
});
