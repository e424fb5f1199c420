/**
 * The site's service worker. It shows a push, follows a tap on any notification, and has a page for
 * when there is no network. It keeps nothing else, so no page is ever stale.
 */

/** @type {any} The checker knows a page's globals, and not a service worker's. */
const worker = self;

const OFFLINE = "/offline/";
// A browser lets a tap open a window for only a few seconds.
const ANSWER_WITHIN = 3000;

/** @typedef {{url: string, answer?: string, ticket?: string}} Destination */

/**
 * @param {string} name
 * @param {(event: any) => Promise<unknown>} work
 */
function on(name, work) {
  worker.addEventListener(name, (/** @type {any} */ event) => event.waitUntil(work(event)));
}

on("install", async () => {
  const response = await fetch(OFFLINE);
  if (!response.ok)
    throw new Error("The offline page is not to be had. The next page tries again.");
  const files = (await response.clone().text()).match(/[^"]+\?offline(?=")/g) ?? [];
  await caches.delete("offline");
  const cache = await caches.open("offline");
  await cache.addAll([...new Set(files)]);
  await cache.put(OFFLINE, response);
  await worker.skipWaiting();
});

on("activate", async () => {
  await worker.registration.navigationPreload?.enable(); // No page waits for the worker to start.
  await worker.clients.claim();
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { mode, method, referrer, url } = event.request;
  if (mode !== "navigate" && url.endsWith("?offline")) event.respondWith(kept(url));
  if (mode !== "navigate") return;
  if (method === "GET") event.respondWith(page(event));
  // Back to the form's page, since a form's own address may not be one that can be tried again.
  else if (!navigator.onLine) event.respondWith(Response.redirect(referrer || "/", 303));
});

/** @param {{request: Request, preloadResponse?: Promise<Response | undefined>}} event */
async function page({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return kept(OFFLINE);
  }
}

/** @param {string} url */
async function kept(url) {
  return (await caches.match(url, { ignoreVary: true })) ?? fetch(url);
}

// Every push must show something, or the browser ends the subscription.
on("push", ({ data }) => {
  const { title, body, lang, ...destination } = { title: location.host, url: "/", ...read(data) };
  const icon = "/static/site/icons/icon-192.png";
  const details = { body, lang, icon, tag: destination.url, renotify: true, data: destination };
  return worker.registration.showNotification(title, details);
});

/** @param {{json: () => any} | null} data */
function read(data) {
  try {
    return data?.json();
  } catch {
    return {};
  }
}

on("notificationclick", async ({ notification }) => {
  notification.close();
  await show(new URL(await follow(notification.data), location.origin).href);
});

/**
 * Takes the seat that the call offers, if it does, and gives the page to open.
 * @param {Destination} destination
 */
async function follow({ url, answer, ticket }) {
  if (!answer || !ticket) return url;
  const asking = fetch(answer, { method: "POST", body: new URLSearchParams({ ticket }) });
  const reply = asking.then((response) => response.json()).catch(() => null);
  const tooLate = new Promise((resolve) => setTimeout(resolve, ANSWER_WITHIN));
  return (await Promise.race([reply, tooLate]))?.url ?? url;
}

/** @param {string} url */
async function show(url) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find((tab) => tab.url === url)?.focus() ?? worker.clients.openWindow(url));
}
