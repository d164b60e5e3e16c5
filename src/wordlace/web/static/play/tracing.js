/**
 * Finds the letters that a drag means, from its path in the board's coordinates.
 *
 * On its way to one letter a drag may cross others, more so if it aims at the printed letters, which
 * lie outside the dots. So a letter counts at once only if the drag meets its side head on.
 * Otherwise it is a candidate, and counts when the drag turns or ends there.
 */

import { targetOf } from "../common/board.js";

/** @import { Letter, Point } from "../common/board.js" */

const MIN_HEAD_ON_COSINE = 0.9;
// To have turned, a drag must come this far back into the board, on a new heading.
const TURN_DEPTH = 4;
const MAX_TURN_COSINE = 0.9;
// The heading is taken over this distance, so that a shaky finger does not change it.
const HEADING_DISTANCE = 24;

export class Trace {
  /** @type {Point[]} */
  #trail = [];
  /** @type {Letter | undefined} The letter under the pointer. */
  #over;
  /** @type {{letter: Letter, heading: Point, deepest: Point} | null} */
  #candidate = null;

  /**
   * @param {Letter[]} letters
   * @param {() => string | undefined} last The last letter of the unfinished word.
   * @param {(letter: string) => void} add
   * @param {Point} start
   */
  constructor(letters, last, add, start) {
    this.letters = letters;
    this.targets = letters.map((letter) => ({ letter, ...targetOf(letter, letters.length) }));
    this.last = last;
    this.add = add;
    this.#trail.push(start);
    this.#over = this.#letterAt(start);
  }

  /** The letter that will count if the drag turns or ends now. */
  get candidate() {
    return this.#candidate?.letter.letter;
  }

  get over() {
    return this.#over?.letter;
  }

  /** @param {Point} point */
  moveTo(point) {
    this.#detectTurn(point);
    const letter = this.#letterAt(point);
    if (letter && letter !== this.#over) this.#enter(letter, point);
    this.#over = letter;
    this.#trail.push(point);
  }

  end() {
    const { candidate } = this;
    this.#candidate = null;
    if (candidate) this.add(candidate);
  }

  /**
   * @param {Letter} letter
   * @param {Point} point
   */
  #enter(letter, point) {
    const from = this.letters.find((each) => each.letter === this.last());
    if (!from?.followers.includes(letter.letter)) return;
    const earlier = this.#trail.findLast((each) => distance(each, point) >= HEADING_DISTANCE);
    const heading = direction(earlier ?? this.#trail[0], point);
    this.#candidate = { letter, heading, deepest: point };
    if (dot(heading, letter.outward) >= MIN_HEAD_ON_COSINE) this.end();
  }

  /** @param {Point} point */
  #detectTurn(point) {
    if (!this.#candidate) return;
    const { letter, heading, deepest } = this.#candidate;
    const rise = dot(deepest, letter.outward) - dot(point, letter.outward);
    if (rise <= 0) this.#candidate.deepest = point;
    else if (rise > TURN_DEPTH && dot(heading, direction(deepest, point)) < MAX_TURN_COSINE)
      this.end();
  }

  /** The nearest letter whose target has a point. @param {Point} point */
  #letterAt(point) {
    let [nearest, least] = [/** @type {Letter | undefined} */ (undefined), Infinity];
    for (const { letter, centre, radius } of this.targets) {
      const gap = distance(centre, point);
      if (gap <= radius && gap < least) [nearest, least] = [letter, gap];
    }
    return nearest;
  }
}

/** @type {(a: Point, b: Point) => number} */
const dot = ([x, y], [dx, dy]) => x * dx + y * dy;

/** @type {(from: Point, to: Point) => number} */
const distance = (from, to) => Math.sqrt((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2);

/** A unit vector. @type {(from: Point, to: Point) => Point} */
function direction(from, to) {
  const length = distance(from, to) || 1;
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
}
