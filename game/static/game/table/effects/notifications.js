/** The system's notifications. Android shows them only for a service worker. */

/* eslint-disable compat/compat -- `canNotify` guards it all. */

import { options, toggleOption } from "../options.js";
import { toast } from "../toast.js";
import { gettext } from "../words.js";

// Outside any edition's folder, or each would leave a registration of its own behind.
const WORKER = "/static/game/notification-worker.js";

/** Not without HTTPS, nor on an iPhone, unless the site is on its home screen. */
export const canNotify = "Notification" in window && "serviceWorker" in navigator;

export function isNotifying() {
  return canNotify && options.notifications && Notification.permission === "granted";
}

/** For a press on the switch, since only then may a page ask. */
export async function toggleNotifications() {
  if (isNotifying()) return toggleOption("notifications");
  if ((await Notification.requestPermission()) !== "granted") {
    return toast(gettext("Your browser does not allow this site to notify you. See its settings."));
  }
  if (!options.notifications) toggleOption("notifications");
  await worker();
}

/**
 * Each takes the place of the last.
 * @param {string} title
 * @param {string} body
 */
export async function notify(title, body) {
  if (!isNotifying()) return;
  const icon = document.querySelector('[rel="apple-touch-icon"]')?.getAttribute("href") ?? "";
  const details = { body, icon, tag: "table", renotify: true, data: location.href };
  await (await worker())?.showNotification(title, details);
}

export async function withdrawNotification() {
  if (!isNotifying()) return;
  for (const shown of (await (await worker())?.getNotifications()) ?? []) shown.close();
}

/** @type {Promise<ServiceWorkerRegistration | null> | undefined} */
let registered;

function worker() {
  return (registered ??= navigator.serviceWorker.register(WORKER).then(activated, () => null));
}

/** @param {ServiceWorkerRegistration} registration */
async function activated(registration) {
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active && starting.state !== "redundant") {
    await new Promise((resolve) => (starting.onstatechange = resolve));
  }
  return registration.active && registration;
}
