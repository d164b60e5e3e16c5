/** Turns taps and drags on the board into letters. */

import { Trace } from "./tracing.js";

/**
 * A tap always adds its letter, so that an illegal one gets its message. A drag adds only legal
 * letters, since it may brush others on its way.
 * @param {import("../common/board.js").BoardView} view
 * @param {() => string | undefined} last The last letter of the unfinished word.
 * @param {(letter: string) => void} add
 */
export function setUpGestures(view, last, add) {
  /** @type {Trace | null} */
  let trace = null;
  /** A press on the last letter may start a drag, so it counts only if it ends there. */
  let held = "";

  /** @param {EventTarget | null} target */
  const letterOf = (target) =>
    (target instanceof Element && target.closest("[data-letter]")?.getAttribute("data-letter")) ||
    null;
  const showCandidate = () => {
    for (const [letter, { node }] of view.letters)
      node.toggleAttribute("data-candidate", letter === trace?.candidate);
  };

  view.element.addEventListener("pointerdown", (event) => {
    const letter = event.button || !event.isPrimary ? null : letterOf(event.target);
    if (!letter) return;
    view.element.setPointerCapture(event.pointerId);
    trace = new Trace([...view.letters.values()], last, add, pointOn(view.element, event));
    held = letter === last() ? letter : "";
    if (!held) add(letter);
  });
  view.element.addEventListener("pointermove", (event) => {
    if (!trace || !event.isPrimary) return;
    // A quick drag may turn between two frames.
    for (const each of [...(event.getCoalescedEvents?.() ?? []), event])
      trace.moveTo(pointOn(view.element, each));
    if (trace.over !== held) held = "";
    showCandidate();
  });
  // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  view.element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  view.element.addEventListener("lostpointercapture", (event) => {
    if (event.target !== view.element) return;
    if (held) add(held);
    trace?.end();
    [trace, held] = [null, ""];
    showCandidate();
  });
  view.element.addEventListener("click", (event) => {
    const letter = letterOf(event.target);
    if (letter && !event.detail) add(letter); // From a screen reader, with no pointer.
  });
}

/**
 * @param {SVGSVGElement} board
 * @param {PointerEvent} event
 * @returns {import("../common/board.js").Point}
 */
function pointOn(board, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return [x, y];
}
