/** Shows a clue's styled text, and a puzzle's credits. Text only ever becomes text nodes. */

import { html } from "../../common/dom.js";

/** @import { Puzzle, Run } from "../solve/game.js" */

/** @type {Record<string, "b" | "i" | "sup" | "sub">} */
const TAGS = { bold: "b", italic: "i", raised: "sup", lowered: "sub" };

export const HEADINGS = { A: "Across", D: "Down" };

/** @param {Run[]} runs */
export function styledText(runs) {
  /** @type {(inner: Node | string, style: string) => Node} */
  const wrap = (inner, style) => html(TAGS[style] ?? "span", {}, inner);
  const nodes = runs.map(({ text, styles }) => styles.reduce(wrap, text));
  return html("span", { dir: "auto" }, ...nodes);
}

/** @param {Puzzle} puzzle */
export function creditsOf({ author, editor, publisher, date }) {
  return [author, editor && `Edited by ${editor}`, publisher, date].filter(Boolean).join(" · ");
}

/** Such as 4:07 or 1:02:03. @param {number} seconds */
export function clockTime(seconds) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const shown = parts[0] ? parts : parts.slice(1);
  return shown.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}
