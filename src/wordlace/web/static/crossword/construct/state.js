/** The Construct view's observable state. Each module watches it, and draws its own part. */

import { el, say } from "../../common/dom.js";
import { withAnswersNoted } from "../cluing.js";
import { Editor } from "../shelf/editor.js";
import { shelf } from "../shelf/instance.js";
import { blank } from "../work.js";

/** @import { Direction } from "../parts/geometry.js" */
/** @import { Shelved } from "../shelf/shelf.js" */
/** @import { Cell, Slot, Work } from "../work.js" */

/** Each is the value of the menu with that id. */
const DEFAULT_SETTINGS = {
  symmetry: "turn",
  minScore: "0",
  improve: "0",
  related: "avoid",
  style: "",
};

const transient = () => ({
  /** As the server last gave them. */
  slots: /** @type {Slot[]} */ ([]),
  /** The grid's letters that the word list spells in another way. */
  respellings: /** @type {Record<string, string>} */ ({}),
  /** The puzzle as a solver would get it. */
  playable: /** @type {import("../solve/game.js").Puzzle | null} */ (null),
  /** The cells that the message is about. */
  marked: /** @type {Set<number>} */ (new Set()),
  /** The letters of the candidate that has the pointer or the focus. */
  preview: /** @type {Map<number, string>} */ (new Map()),
  tool: "letters",
  panel: matchMedia("(pointer: coarse)").matches ? "keys" : "words",
  isFilling: false,
});

export const state = {
  /** Null unless the view is open. */
  editor: /** @type {Editor | null} */ (null),
  work: blank(["."]),
  cursor: 0,
  direction: /** @type {Direction} */ ("A"),
  region: /** @type {Set<number>} */ (new Set()),
  settings: DEFAULT_SETTINGS,
  /** It goes up when the server's word list changes. */
  listVersion: 0,
  ...transient(),
};

export const message = el("message");
export const grid = el("grid");

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher Called after every change, while the view is open. */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (state.editor) for (const watcher of watchers) watcher();
}

/** @param {Shelved} puzzle */
export function open(puzzle) {
  const { work, cursor = -1, direction } = puzzle;
  say(message, "");
  update({
    ...transient(),
    ...sharedFields(puzzle),
    editor: new Editor(shelf, puzzle),
    work,
    cursor: work.cells[cursor]
      ? cursor
      : Math.max(
          0,
          work.cells.findIndex((cell) => !cell.kind),
        ),
    direction: direction === "D" ? "D" : "A",
  });
}

/** Take up what another tab has stored. */
export function follow() {
  const { editor } = state;
  if (!editor) return;
  editor.follow();
  Object.assign(state, sharedFields(editor.puzzle));
  showWork();
}

/** Store the region and the settings. @param {Partial<typeof state>} changes */
export function keep(changes) {
  update(changes);
  const { editor, region, settings } = state;
  if (!editor) return;
  editor.puzzle = { ...editor.puzzle, region: [...region], settings };
  shelf.update(editor.puzzle.id, { region: [...region], settings });
}

/** The slot that the cursor is in, if any. */
export function currentSlot() {
  const { slots, direction, cursor } = state;
  return slots.find((slot) => slot.direction === direction && slot.cells.includes(cursor));
}

/**
 * Change the work, as one step of undo.
 * @param {(work: Work) => Work} change
 * @param {unknown} [undoGroup] Consecutive changes in one group are one step.
 * @returns {boolean} Whether anything changed.
 */
export function edit(change, undoGroup) {
  const hasChanged = state.editor?.edit(
    change(withAnswersNoted(state.work, state.slots)),
    state,
    undoGroup,
  );
  if (hasChanged) showWork();
  return Boolean(hasChanged);
}

/** @type {(change: (cell: Cell, at: number) => Cell, undoGroup?: unknown) => boolean} */
export function editCells(change, undoGroup) {
  const before = state.work.cells;
  edit((work) => ({ ...work, cells: work.cells.map(change) }), undoGroup);
  return state.work.cells !== before;
}

/** Undo, from the past, or redo. @param {"past" | "future"} from */
export function travel(from) {
  const place = state.editor?.travel(from, state);
  if (place && state.work.cells[place.cursor]) Object.assign(state, place);
  showWork();
}

function showWork() {
  const work = state.editor?.work ?? state.work;
  if (work.cells !== state.work.cells) {
    say(message, "");
    const region = [...state.region].filter((at) => !work.cells[at].kind);
    if (region.length < state.region.size) state.region = new Set(region);
    Object.assign(state, { marked: new Set(), preview: new Map() });
  }
  update({ work });
}

/** @param {Shelved} puzzle */
function sharedFields({ work, region, settings }) {
  const cells = [region ?? []].flat().filter((at) => work.cells[at] && !work.cells[at].kind);
  return { region: new Set(cells), settings: { ...DEFAULT_SETTINGS, ...settings } };
}
