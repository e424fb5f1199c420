/** A friend's link acts only once a person sees it, and not for a preview or a page loaded ahead. */

const form = document.querySelector("form[data-follows-link]");
const [visit] = performance.getEntriesByType("navigation");
const cameBack = visit instanceof PerformanceNavigationTiming && visit.type === "back_forward";

function followIfSeen() {
  if (document.hidden || !(form instanceof HTMLFormElement)) return;
  document.removeEventListener("visibilitychange", followIfSeen);
  form.querySelector("button")?.click();
}

if (!cameBack) {
  document.addEventListener("visibilitychange", followIfSeen);
  followIfSeen();
}
