/** When a topic changes inside a `data-live` part, each such part is taken from a fresh page. */

import { patchNode } from "../table/dom.js";
import { Refresh, fetchPage } from "./refresh.js";
import { whenChanged } from "./watching.js";

export function keepPartsLive() {
  const refresh = new Refresh(async (signal) => show(await fetchPage(source(), signal)));
  // A crowd that came all at once would hold up the round that it waits for.
  whenChanged("[data-live], [data-live] *", () => refresh.ask(rest() * (0.5 + Math.random())));
}

/** The page's own address may be that of a form which it answers. */
function source() {
  return document.querySelector("[data-live][data-source]")?.getAttribute("data-source") ?? "";
}

function rest() {
  return Number(document.querySelector("[data-rest]")?.getAttribute("data-rest") ?? 0);
}

/** @param {Document | null} page */
function show(page) {
  const parts = document.querySelectorAll("[data-live]");
  // A part that comes or goes may have scripts and forms of its own, and a refusal says why.
  if (!page || parts.length !== page.querySelectorAll("[data-live]").length) {
    return location.replace(source());
  }
  for (const { id } of document.querySelectorAll("details[id][open]")) {
    page.getElementById(id)?.setAttribute("open", ""); // A question stays until it is answered.
  }
  const target = () => document.getElementById(location.hash.slice(1));
  const wasThere = target();
  for (const part of parts) patchNode(part, page.getElementById(part.id) ?? part);
  if (!wasThere) target()?.scrollIntoView(); // The link that led here came before its place.
}
