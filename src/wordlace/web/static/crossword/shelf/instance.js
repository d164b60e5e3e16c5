/** This tab's shelf, and the addresses of its puzzles. */

import { onStored } from "../../common/store.js";
import { Shelf } from "./shelf.js";

export const shelf = new Shelf();

/** @type {Set<(key: string) => unknown>} */
const listeners = new Set();

onStored((key) => {
  shelf.yieldTo(key);
  for (const listener of [...listeners]) listener(key);
});

/**
 * Listen for other tabs' writes, until the signal aborts.
 * @type {(signal: AbortSignal, listener: (key: string) => unknown) => void}
 */
export function onChanged(signal, listener) {
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}

/** @type {(view: string, id: string) => string} */
export const addressOf = (view, id) => `#${view}=${id}`;

/** @type {(view: "construct" | "solve", id: string) => void} */
export function go(view, id) {
  location.hash = addressOf(view, id);
}
