/** One file that holds all that the browser keeps: puzzles, progress, games and settings. */

import { UserError } from "../../common/api.js";
import { VERSION } from "../../common/store.js";
import { GAME, mergeGames } from "../../play/saved.js";
import { isWork } from "../work.js";
import { adoptReleasedWork } from "./migration.js";
import { isSameWork } from "./patches.js";
import { hasLettersOf, nameOf, PROGRESS, PUZZLE } from "./shelf.js";

/** @import { Shelf } from "./shelf.js" */

const [FORMAT, BACKUP_VERSION] = ["wordlace backup", 1];

/** @param {Shelf} shelf */
export const backupOf = (shelf) =>
  JSON.stringify({ format: FORMAT, version: BACKUP_VERSION, values: shelf.everything() });

/** Whether a file's text is meant as a backup, whole or not. @param {string} text */
export const isBackup = (text) => new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);

/**
 * Add a backup's values to the browser's. No puzzle is replaced: one that differs, in its work or
 * in a solver's letters, becomes a copy. Two games of one board are merged. Any other value that
 * the browser has stays.
 * @param {Shelf} shelf
 * @param {string} text
 * @returns {{puzzles: number, others: number, unreadable: number}} How many of each it had.
 */
export function restoreBackup(shelf, text) {
  const [values, own] = [valuesIn(text), shelf.everything()];
  const counts = { puzzles: 0, others: 0, unreadable: 0 };
  for (const [key, value] of Object.entries(values)) {
    if (value?.version !== VERSION || (key.startsWith(PUZZLE) && !isWork(value.work))) {
      counts.unreadable += 1;
    } else if (key.startsWith(PUZZLE)) {
      const id = key.slice(PUZZLE.length);
      const progress = values[PROGRESS + id]?.version === VERSION ? values[PROGRESS + id] : null;
      if (restorePuzzle(shelf, id, value, progress)) counts.puzzles += 1;
    } else if (!key.startsWith(PROGRESS)) {
      const fields = own[key] ? changesTo(key, own[key], value) : value;
      if (!Object.keys(fields).length) continue;
      shelf.save(key, fields);
      counts.others += 1;
    }
  }
  adoptReleasedWork(shelf);
  return counts;
}

/** What a backup's value adds to the browser's. @type {(key: string, own: any, value: any) => object} */
const changesTo = (key, own, value) =>
  key.startsWith(GAME) && own.version === VERSION ? mergeGames(own, value) : {};

/** @type {(shelf: Shelf, id: string, puzzle: any, progress: any) => boolean} Whether any was new. */
function restorePuzzle(shelf, id, puzzle, progress) {
  const isTaken = shelf.keys().includes(PUZZLE + id);
  const name = `${nameOf(puzzle)} (from backup)`;
  const copies = shelf.list().filter((each) => each.id === id || each.name === name);
  const same = copies.find((each) => {
    const own = shelf.load(PROGRESS + each.id);
    const isSameSolve = hasLettersOf(own, progress) || hasLettersOf(progress, own);
    return isSameSolve && isSameWork(each.work, puzzle.work);
  });
  const isBack = same && same.deleted && !puzzle.deleted;
  if (isBack) shelf.update(same.id, { deleted: false });
  const fields = isTaken ? { id: undefined, name } : { id };
  const keptAs = same ? same.id : shelf.add(puzzle.work, { ...puzzle, ...fields });
  const kept = shelf.load(PROGRESS + keptAs);
  const isFurther = progress && !(kept && hasLettersOf(kept, progress));
  if (isFurther) shelf.save(PROGRESS + keptAs, progress);
  return Boolean(!same || isBack || isFurther);
}

/** @type {(text: string) => Record<string, any>} */
function valuesIn(text) {
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    throw new UserError("that file is not a whole backup. Choose one that Back up saved.");
  }
  if (backup?.format === FORMAT && backup.version > BACKUP_VERSION)
    throw new UserError("a later wordlace made that backup. Upgrade to restore it.");
  if (backup?.format !== FORMAT || !(backup.values instanceof Object))
    throw new UserError("that file is not a backup. Choose one that Back up saved.");
  return backup.values;
}
