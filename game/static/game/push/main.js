/** On every page: installs the service worker, and keeps this browser's notifications going. */

import { closeNotifications, installWorker, renew } from "./device.js";
import { PushOffer } from "./offer.js";

customElements.define("push-offer", PushOffer);

/** Whatever fails here, the next page tries again. */
async function settleIn() {
  await installWorker();
  await clearUp();
  await renew(document.querySelector('push-offer[reason="settings"]') !== null);
}

async function clearUp() {
  if (!document.hidden) await closeNotifications();
}

const begin = () => settleIn().catch(() => {});
if (document.readyState === "complete") begin();
else addEventListener("load", begin);
document.addEventListener("visibilitychange", clearUp);
