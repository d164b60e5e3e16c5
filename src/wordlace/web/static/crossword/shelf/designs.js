/** Runs the server's designer, and shows its designs to choose from as they are found. */

import { api } from "../../common/api.js";
import { html, plural, say } from "../../common/dom.js";
import { workOf } from "../wire.js";
import { sizeOf } from "../work.js";
import { thumbnail } from "./thumbnail.js";

/** @import { Slot, Work } from "../work.js" */

/**
 * @typedef {object} Design
 * @property {Work} work The user's entries are in ink, and the rest in pencil.
 * @property {Slot[]} slots
 * @property {string[]} unplaced
 * @property {number | null} meanScore
 */

const COUNT = 6;

/**
 * @param {object} request
 * @param {object} view
 * @param {HTMLElement} view.list
 * @param {HTMLElement} view.message
 * @param {(design: Design) => unknown} view.choose
 * @param {Work} [view.from] The drawn grid. Its designs show what they change.
 * @param {AbortSignal} signal
 */
export async function findDesigns(request, { list, message, choose, from }, signal) {
  /** A card stays where it is, so that a better design never slips under a click. */
  const cards = new Map();
  /** @param {{status: string, designs: any[]}} result */
  const show = ({ status, designs }) => {
    const keys = designs.map(({ crossword }) => JSON.stringify(crossword.grid));
    const isHeld = (/** @type {HTMLElement} */ card) => card.matches(":hover, :focus");
    const spare = [...cards].filter(([key, card]) => !keys.includes(key) && !isHeld(card));
    keys.forEach((key, rank) => {
      if (cards.has(key)) return;
      const card = cardOf(designOf(designs[rank]), choose, from);
      const [oldKey, old] = spare.pop() ?? [];
      cards.delete(oldKey);
      cards.set(key, card);
      if (old) old.replaceWith(card);
      else list.append(card);
    });
    for (const [key, card] of cards)
      card.classList.toggle("best", status === "filled" && key === keys[0] && keys.length > 1);
    if (keys.length) say(message, "Choose one now, or wait for better ones.");
  };
  list.replaceChildren();
  say(message, "Looking for grids that fill well…");
  const seed = Math.floor(Math.random() * 2 ** 32);
  const result = await api("crossword/design", { ...request, count: COUNT, seed }, signal, show);
  const failures = {
    impossible: `there is no such grid, as ${result.reason}.`,
    timeout:
      "no grid was found in time. Try again, with fewer entries, or with a larger word list.",
  };
  if (result.status === "filled") say(message, "Choose one.");
  else say(message, failures[/** @type {keyof failures} */ (result.status)], true);
}

/** @type {(given: any) => Design} */
function designOf(given) {
  const { work, slots } = workOf(given);
  const own = new Set(
    slots.filter(({ name }) => given.theme.includes(name)).flatMap((s) => s.cells),
  );
  const cells = work.cells.map((cell, at) =>
    cell.letters && !own.has(at) ? { ...cell, pencil: true } : cell,
  );
  return { work: { ...work, cells }, slots, unplaced: given.unplaced, meanScore: given.mean_score };
}

/** @type {(design: Design, choose: (design: Design) => unknown, from?: Work) => HTMLElement} */
function cardOf(design, choose, from) {
  const { work, slots, unplaced, meanScore } = design;
  const { cells } = work;
  /** @param {number} at */
  const isChanged = (at) => from && Boolean(from.cells[at].kind) !== Boolean(cells[at].kind);
  /** @param {number} at */
  const isOwn = (at) => !(from ?? work).cells[at].pencil && (from ?? work).cells[at].letters;
  const changed = [...cells.keys()].filter(isChanged);
  const added = changed.filter((at) => cells[at].kind).length;
  const changes = `Adds ${plural(added, "block")}, removes ${changed.length - added}`;
  const blocks = cells.filter((cell) => cell.kind === "block").length;
  const facts = [
    blocks && plural(blocks, "block"),
    meanScore !== null && `mean score ${meanScore.toFixed(0)}`,
  ];
  return html(
    "button",
    { type: "button", click: () => choose(design) },
    thumbnail(work, { letters: true, isTinted: isOwn, isRinged: isChanged }),
    html("span", {}, from ? changes : `${sizeOf(work)} · ${plural(slots.length, "word")}`),
    html("span", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    unplaced.length ? html("span", { class: "muted" }, `Without ${unplaced.join(", ")}`) : "",
  );
}
