/** Turns taps and drags on the board into letters. */

/**
 * A tap always gives its letter, so that a wrong one can be explained. A drag gives only the
 * letters that may follow, since it may brush others on its way.
 * @param {import("../shared/board.js").BoardView} view
 * @param {() => string | undefined} last The letter at which the word stands.
 * @param {(letter: string) => void} add
 */
export function trace(view, last, add) {
  /** @type {string | null} The letter under the pointer. */
  let over = null;
  let isDown = false;
  // A press on the last letter may be the start of a drag, so it counts only if it ends there.
  let isHeld = false;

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
    const letter = isDown
      ? letterOf(document.elementFromPoint(event.clientX, event.clientY))
      : over;
    if (letter === over) return;
    over = letter;
    isHeld = false;
    if (letter && view.letters.get(last() ?? "")?.followers.includes(letter)) add(letter);
  });
  view.element.addEventListener("lostpointercapture", (event) => {
    if (event.target !== view.element) return;
    if (isHeld && over) add(over);
    isDown = isHeld = false;
  });
  view.element.addEventListener("click", (event) => {
    const letter = letterOf(event.target);
    if (letter && !event.detail) add(letter); // From a screen reader, with no pointer.
  });
}
