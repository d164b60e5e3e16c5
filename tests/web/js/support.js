/** A stand-in for local storage, a seeded random generator, and small works. */

import { blank, withLetters } from "../../../src/wordlace/web/static/crossword/work.js";

export class FakeStorage {
  /** How many characters it can hold. */
  #room = Infinity;

  /** Make an empty one the browser's. */
  static install() {
    const value = new FakeStorage();
    Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
    return value;
  }

  leaveRoom(characters) {
    this.#room = Object.values(this).join("").length + characters;
  }

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, text) {
    if (Object.values({ ...this, [key]: text }).join("").length > this.#room)
      throw new DOMException("Full", "QuotaExceededError");
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

/** A function that picks from a list, by the Park–Miller generator. */
export const picker = (seed) => (items) =>
  items[(seed = (seed * 48271) % 0x7fffffff) % items.length];

export function workOf(...rows) {
  const [work, marks] = [blank(rows), rows.join("")];
  const cells = work.cells.map((cell, at) =>
    /\w/.test(marks[at]) ? { letters: marks[at] } : cell,
  );
  return { ...work, cells };
}

export const typed = (work, at, letters) => ({
  ...work,
  cells: work.cells.with(at, withLetters(work.cells[at], letters)),
});

export const lettersOf = ({ cells }) =>
  cells.map(({ kind, letters }) => (kind ? "#" : (letters ?? "."))).join("");

export const slotOf = (name, ...cells) => {
  const direction = name.at(-1);
  return { name, key: direction + cells[0], direction, cells, score: null };
};
