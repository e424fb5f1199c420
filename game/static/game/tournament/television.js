/** Nobody scrolls a television, so standings that do not fit it turn their own pages. */

import { byId } from "../table/dom.js";

const PAGE_SHOWN_FOR = 8000;

setInterval(() => {
  const lines = byId("lines");
  const isLast = lines.scrollLeft + lines.clientWidth >= lines.scrollWidth - 1;
  lines.scrollLeft = isLast ? 0 : lines.scrollLeft + lines.clientWidth;
}, PAGE_SHOWN_FOR);
