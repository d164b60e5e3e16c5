/** Ties clues to the entries that they were written for, to tell when one has gone stale. */

import { patternOf } from "./work.js";

/** @import { Clue, Slot, Work } from "./work.js" */

/**
 * The slots of a clue's answer: its own, and the linked ones that still exist.
 * @type {(work: Work, slots: Slot[], slot: Slot) => Slot[]}
 */
export function chainOf(work, slots, slot) {
  const links = work.clues[slot.key]?.links ?? [];
  return [slot, ...links.flatMap((key) => slots.find((each) => each.key === key) ?? [])];
}

/** The slot whose clue runs on into this one. @type {(...of: [Work, Slot[], Slot]) => Slot | undefined} */
export const headOf = (work, slots, slot) =>
  slots.find(({ key }) => work.clues[key]?.links?.includes(slot.key));

/** @type {(work: Work, slots: Slot[], slot: Slot) => string} */
export function answerOf(work, slots, slot) {
  const indices = chainOf(work, slots, slot).flatMap((each) => each.cells);
  return patternOf(work.cells, indices);
}

/** @type {(work: Work, slot: Slot) => boolean} */
export const hasClue = (work, slot) => Boolean(work.clues[slot.key]?.text.trim());

/** @type {(work: Work, slots: Slot[]) => Slot[]} */
export function uncluedSlots(work, slots) {
  const continued = new Set(slots.flatMap(({ key }) => work.clues[key]?.links ?? []));
  return slots.filter((slot) => !hasClue(work, slot) && !continued.has(slot.key));
}

/** Whether a clue was written for another entry. @type {(...of: [Work, Slot[], Slot]) => boolean} */
export function isStale(work, slots, slot) {
  const written = work.clues[slot.key]?.answer;
  if (written === undefined || !hasClue(work, slot)) return false;
  const [before, now] = [[...written], [...answerOf(work, slots, slot)]];
  const differs = before.some((letter, at) => ![letter, "."].includes(now[at]) && letter !== ".");
  return differs || before.length !== now.length;
}

/** The keys of the clues whose slots are gone. @type {(work: Work, slots: Slot[]) => string[]} */
export function strandedKeys(work, slots) {
  const keys = new Set(slots.map(({ key }) => key));
  return Object.keys(work.clues).filter((key) => !keys.has(key) && work.clues[key].text.trim());
}

/**
 * Change a slot's clue, which is then taken to be meant for the entry that is there now.
 * @type {(work: Work, slots: Slot[], slot: Slot, changes: Partial<Clue>) => Work}
 */
export function withClue(work, slots, slot, changes) {
  const clue = { ...(work.clues[slot.key] ?? { text: "" }), ...changes };
  const clues = { ...work.clues, [slot.key]: clue };
  clue.answer = answerOf({ ...work, clues }, slots, slot);
  if (!clue.text && !clue.enumeration && !clue.links?.length) delete clues[slot.key];
  return { ...work, clues };
}

/**
 * Tie each clue that was written before its entry was complete to the entry that it now has.
 * @type {(work: Work, slots: Slot[]) => Work}
 */
export function withAnswersNoted(work, slots) {
  const loose = slots.filter((slot) => {
    if (!hasClue(work, slot)) return false;
    const { answer } = work.clues[slot.key];
    if (answer === undefined) return true;
    if (!answer.includes(".") || isStale(work, slots, slot)) return false;
    return !answerOf(work, slots, slot).includes(".");
  });
  return loose.reduce((noted, slot) => withClue(noted, slots, slot, {}), work);
}

/** The cells of the complete entries that have fitting clues. A fill keeps them. */
export function cluedCells(/** @type {Work} */ work, /** @type {Slot[]} */ slots) {
  const clued = slots.filter((slot) => hasClue(work, slot) && !isStale(work, slots, slot));
  const complete = clued.filter((slot) => !answerOf(work, slots, slot).includes("."));
  return new Set(complete.flatMap((slot) => chainOf(work, slots, slot)).flatMap((s) => s.cells));
}
