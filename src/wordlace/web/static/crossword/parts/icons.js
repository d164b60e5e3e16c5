/** Line icons, each one path in a box of 20 by 20. */

import { svg } from "../../common/dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  back: "m12 4-6 6 6 6",
  next: "m8 4 6 6-6 6",
  more: "M4 9.5v1M10 9.5v1M16 9.5v1",
  undo: "M7 3 3 7l4 4M3 7h9a4 4 0 0 1 0 9H8",
  redo: "m13 3 4 4-4 4M17 7H8a4 4 0 0 0 0 9h4",
  export: "M10 3v9M6 8l4 4 4-4M3 13v4h14v-4",
  open: "M2.5 16V4h5l2 2.5h8V16z",
  pause: "M7 5v10M13 5v10",
  play: "M6 4v12l10-6z",
  list: "M7 5h10M7 10h10M7 15h10M3 5h.5M3 10h.5M3 15h.5",
  theme: "m10 2 2 6 6 2-6 2-2 6-2-6-6-2 6-2z",
  pattern: "M3 3h14v14H3zM3 10h14M10 3v14",
  letters: "m4 16 6-13 6 13M6 12h8",
  blocks: "M4 4h12v12H4z",
  bars: "M8 4H3v12h5M12 4h5v12h-5M9.5 2v16h1V2z",
  shaded: "M4 4h12v12H4zM4 10l6-6M4 16 16 4M10 16l6-6",
  circled: "M10 3a7 7 0 1 0 .01 0z",
  region: "M3 6V3h3M14 3h3v3M17 14v3h-3M6 17H3v-3M9 3h2M9 17h2M3 9v2M17 9v2",
  backspace: "M7 4h11v12H7l-5-6zM10 8l4 4M14 8l-4 4",
};

/** @param {string} name */
export function icon(name) {
  const frame = { class: `icon icon-${name}`, viewBox: "0 0 20 20", "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { d: PATHS[name] }));
}
