/** Opens a board by setting the URL's hash. */

import { UserError } from "../common/api.js";
import { dialog } from "../common/dom.js";
import { hashOf } from "../common/links.js";
import { isDay } from "./days.js";

/** @import { BoardRef } from "../common/links.js" */

const MAX_CODE_LENGTH = 5000;

/** Open a board, even if the address names it already, as after a failure. @param {BoardRef} ref */
export function go(ref) {
  dialog("boards").close();
  const before = location.href;
  location.hash = hashOf(ref);
  if (location.href === before) dispatchEvent(new Event("hashchange"));
}

/** The same reference, or a UserError if no backend could take it. @param {BoardRef} ref */
export function checked(ref) {
  const day = ref.daily ?? ref.times;
  if (day && !isDay(day)) throw new UserError("That is not a date. One looks like 2027-03-09.");
  if ((ref.board?.length ?? 0) > MAX_CODE_LENGTH)
    throw new UserError("That is too long for a link, a code or a board.");
  return ref;
}
