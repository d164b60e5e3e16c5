/** Turns taps and drags on the board into letters. */

/** @import { Letter, Point } from "../common/board.js" */

// A drag that approaches a letter more obliquely than this may only be passing it.
const MIN_HEAD_ON_COSINE = 0.6;
// How far a drag must come back into the board to have turned, in the board's units.
const TURN_DISTANCE = 4;

/**
 * A tap always adds its letter, so that an illegal one gets its message. A drag adds only legal
 * letters, since it may brush others on its way. A letter that it reaches obliquely is added when
 * the drag turns or ends there, but not if the drag continues along that side.
 * @param {import("../common/board.js").BoardView} view
 * @param {() => string | undefined} last The last letter of the unfinished word.
 * @param {(letter: string) => void} add
 */
export function setUpGestures(view, last, add) {
  /** @type {string | null} The letter under the pointer. */
  let over = null;
  let isDown = false;
  // A press on the last letter may be the start of a drag, so it counts only if it ends there.
  let isHeld = false;
  /** @type {{letter: Letter, depth: number} | null} Reached obliquely, and the drag's depth. */
  let brushed = null;

  /** @param {Point} point */
  const detectTurn = (point) => {
    if (!brushed) return;
    const depth = dot(point, brushed.letter.outward);
    if (depth < brushed.depth - TURN_DISTANCE) acceptBrushed();
    else brushed.depth = Math.max(brushed.depth, depth);
  };

  const acceptBrushed = () => {
    if (brushed) add(brushed.letter.letter);
    brushed = null;
  };

  /**
   * @param {string} letter
   * @param {Point} point
   */
  const enterLetter = (letter, point) => {
    const [from, to] = [view.letters.get(last() ?? ""), view.letters.get(letter)];
    if (!to || !from?.followers.includes(letter)) return;
    brushed = { letter: to, depth: dot(point, to.outward) };
    if (!isSlanted(from, to)) acceptBrushed();
  };

  /** @param {EventTarget | null} target */
  const letterOf = (target) =>
    (target instanceof Element && target.closest("[data-letter]")?.getAttribute("data-letter")) ||
    null;

  view.element.addEventListener("pointerdown", (event) => {
    over = event.button ? null : letterOf(event.target);
    if (!over) return;
    view.element.setPointerCapture(event.pointerId);
    isDown = true;
    isHeld = over === last();
    if (!isHeld) add(over);
  });
  view.element.addEventListener("pointermove", (event) => {
    if (!isDown) return;
    const letter = letterOf(document.elementFromPoint(event.clientX, event.clientY));
    const point = pointOn(view.element, event);
    detectTurn(point);
    if (letter === over) return;
    over = letter;
    isHeld = false;
    if (letter) enterLetter(letter, point);
  });
  // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  view.element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  view.element.addEventListener("lostpointercapture", (event) => {
    if (event.target !== view.element) return;
    if (isHeld && over) add(over);
    acceptBrushed();
    isDown = isHeld = false;
  });
  view.element.addEventListener("click", (event) => {
    const letter = letterOf(event.target);
    if (letter && !event.detail) add(letter); // From a screen reader, with no pointer.
  });
}

/**
 * @param {Point} point
 * @param {Point} direction
 */
const dot = ([x, y], [dx, dy]) => x * dx + y * dy;

/**
 * @param {Letter} from
 * @param {Letter} to
 */
function isSlanted(from, to) {
  /** @type {Point} */
  const step = [to.at[0] - from.at[0], to.at[1] - from.at[1]];
  return dot(step, to.outward) < MIN_HEAD_ON_COSINE * Math.hypot(...step);
}

/**
 * @param {SVGSVGElement} board
 * @param {PointerEvent} event
 * @returns {Point}
 */
function pointOn(board, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return [x, y];
}
