/**
 * Brings the first release's crosswords onto the shelf. It kept one value, under "crossword":
 *
 *   work, cursor, direction, region, settings  the one open puzzle
 *   replaced                                   up to 3 earlier works, the oldest first
 *
 * Its clues were plain strings, and an opened puzzle's cells held a hidden `solution` beside the
 * solver's `letters`. The value is never changed, so that release can still open it.
 */

import { asMarkup, isWork } from "../work.js";
import { PROGRESS } from "./shelf.js";

/** @param {import("./shelf.js").Shelf} shelf */
export function adoptReleasedWork(shelf) {
  const stored = shelf.load("crossword");
  if (!stored) return;
  const { cursor, direction, region, settings } = stored;
  const adopted = [shelf.load("shelf")?.adopted ?? []].flat();
  const works = [stored.replaced, stored.work].flat();
  works.forEach((old, order) => {
    const [id, work] = [idOf(old), converted(old)];
    if (!isWork(work) || adopted.includes(id)) return;
    const place = old === stored.work ? { cursor, direction } : {};
    const isSolving = old.cells.some((/** @type {any} */ cell) => cell.solution);
    if (!shelf.get(id)) {
      const touched = Date.now() - works.length + order;
      const own = old === stored.work ? { ...place, region } : {};
      shelf.add(work, { id, view: isSolving ? "solve" : "construct", touched, settings, ...own });
    }
    if (isSolving && !shelf.load(PROGRESS + id))
      shelf.save(PROGRESS + id, { cells: old.cells.map(guessOf), ...place });
    // What could not be stored is adopted again at the next visit.
    if (!shelf.isAtRisk) shelf.save("shelf", { adopted: [...adopted, id] });
    adopted.push(id);
  });
}

/** @param {any} old */
function converted(old) {
  if (!Array.isArray(old?.cells) || !old.cells.every(Boolean)) return null;
  const cells = old.cells.map((/** @type {any} */ { solution, confidence, ...cell }) =>
    solution ? { ...cell, letters: solution, pencil: undefined } : { ...cell, confidence },
  );
  const clues = Object.entries(old.clues ?? {}).map(([key, text]) => [
    key,
    { text: asMarkup(String(text)) },
  ]);
  return { ...old, cells, clues: Object.fromEntries(clues) };
}

/** A fill's pencil had no confidence. @param {any} cell */
const guessOf = ({ letters, pencil, confidence = 0 }) =>
  pencil ? { letters, confidence } : { letters };

/** An id from the content, by the FNV-1a hash, so that two tabs agree. @param {unknown} work */
function idOf(work) {
  let hash = 0x811c9dc5;
  for (const char of JSON.stringify(work ?? null))
    hash = Math.imul(hash ^ (char.codePointAt(0) ?? 0), 0x01000193);
  return `v1${(hash >>> 0).toString(36)}`;
}
