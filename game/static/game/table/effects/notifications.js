/** A hidden page that is still awake notifies by itself, sooner than a push could. */

import { closeNotifications, wants } from "../../push/device.js";

/**
 * It takes the place of any other about this table, pushed ones too.
 * @param {string} title
 * @param {string} body
 * @param {"turn" | "table"} topic
 */
export async function notify(title, body, topic = "turn") {
  if (!wants(topic)) return;
  const icon = document.querySelector('[rel="apple-touch-icon"]')?.getAttribute("href") ?? "";
  const url = location.pathname;
  const details = { body, icon, tag: url, renotify: true, data: { url } };
  await (await navigator.serviceWorker.ready).showNotification(title, details);
}

export const withdrawNotification = closeNotifications;
