/** The offline page stands at the address that was asked for, so a reload leads back to that. */

const EVERY = 3000;

/** A phone may call itself online long before the site can be reached. */
async function reloadOnceReachable() {
  const response = document.hidden ? null : await fetch("/push/key/").catch(() => null);
  if (response?.ok) location.reload();
  else setTimeout(reloadOnceReachable, EVERY);
}

setTimeout(reloadOnceReachable, EVERY);
document.querySelector("button")?.addEventListener("click", () => location.reload());
