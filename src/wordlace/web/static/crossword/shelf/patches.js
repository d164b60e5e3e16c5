/** The differences between two Works, so that an undo history is small enough to store. */

/** @import { Work } from "../work.js" */

/**
 * @typedef {object} Patch New values, with null for one that is removed.
 * @property {Record<string, any>} cells By index.
 * @property {Record<string, any>} clues By the slot's key.
 * @property {Record<string, any>} fields The rest of the Work.
 */

/** The patch that turns one Work into another of its size. @type {(from: Work, to: Work) => Patch} */
export function difference(from, to) {
  const parts = { cells: undefined, clues: undefined };
  return {
    cells: changes(from.cells, to.cells),
    clues: changes(from.clues, to.clues),
    fields: changes({ ...from, ...parts }, { ...to, ...parts }),
  };
}

/** @type {(work: Work, patch: Patch) => Work} */
export function patched(work, { cells, clues, fields }) {
  return {
    ...merged(work, fields),
    cells: Object.keys(cells).length ? work.cells.map((cell, at) => cells[at] ?? cell) : work.cells,
    clues: merged(work.clues, clues),
  };
}

/** @param {Patch} patch */
export const isNothing = ({ cells, clues, fields }) =>
  [cells, clues, fields].every((part) => !Object.keys(part).length);

/** @type {(one: Work, other: Work) => boolean} */
export const isSameWork = (one, other) =>
  one.cells.length === other.cells.length && isNothing(difference(one, other));

/** @param {any} patch */
export const isPatch = (patch) =>
  [patch?.cells, patch?.clues, patch?.fields].every((part) => part instanceof Object);

/** @type {(from: Record<string, any>, to: Record<string, any>) => Record<string, any>} */
function changes(from, to) {
  const keys = [...new Set([...Object.keys(from), ...Object.keys(to)])];
  const changed = keys.filter((key) => from[key] !== to[key] && text(from[key]) !== text(to[key]));
  return Object.fromEntries(changed.map((key) => [key, to[key] ?? null]));
}

/** A value's JSON, whatever the order of its keys. @param {unknown} value */
const text = (value) =>
  JSON.stringify(value, value instanceof Object ? Object.keys(value).sort() : null);

/** @type {(object: object, changed: object) => any} */
function merged(object, changed) {
  const entries = Object.entries({ ...object, ...changed });
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}
