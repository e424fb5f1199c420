/**
 * On an iPhone's home screen the site has no back button, and a download takes the page's place
 * for good. So there a file goes to the share sheet, which can save it.
 */

const DOWNLOADS = 'a[download], form:has([data-action="download-data"]) button';

/** @type {WeakMap<Element, File>} */
const fetched = new WeakMap();

/**
 * Null if the answer is a page, such as a refusal.
 * @param {string} url
 * @param {RequestInit} request
 */
async function fetchFile(url, request) {
  const response = await fetch(url, { ...request, redirect: "manual" });
  const name = response.headers
    .get("Content-Disposition")
    ?.match(/filename\*?=(?:utf-8''|")([^"]+)/);
  if (!name) return null;
  const content = await response.blob();
  return new File([content], decodeURIComponent(name[1]), { type: content.type });
}

/** @param {HTMLAnchorElement | HTMLButtonElement} control */
async function share(control) {
  const form = control.closest("button")?.form;
  const url = form?.action ?? control.getAttribute("href") ?? "";
  const request = form ? { method: "POST", body: new FormData(form) } : {};
  const file = fetched.get(control) ?? (await fetchFile(url, request));
  if (!file) return form ? form.submit() : location.assign(url);
  // After a slow fetch Safari wants another tap, and that one finds the file ready.
  fetched.set(control, file);
  await navigator.share({ files: [file] }).catch(() => {});
}

if (Reflect.get(navigator, "standalone") && "share" in navigator) {
  addEventListener("click", (click) => {
    const control = click.target instanceof Element && click.target.closest(DOWNLOADS);
    if (!(control instanceof HTMLAnchorElement || control instanceof HTMLButtonElement)) return;
    click.preventDefault();
    share(control);
  });
}
