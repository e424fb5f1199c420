/** Brings the table back when its notification is tapped. It handles no request of any page. */

/** @type {any} The checker knows a page's globals, and not a service worker's. */
const worker = self;

/** @param {string} url */
async function showTable(url) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find((tab) => tab.url === url)?.focus() ?? worker.clients.openWindow(url));
}

worker.addEventListener("notificationclick", (/** @type {any} */ click) => {
  click.notification.close();
  click.waitUntil(showTable(click.notification.data));
});
