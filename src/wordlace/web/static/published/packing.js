/** Decodes what publishing/packing.py encoded: JSON, gzipped, in base64. */

import { UserError } from "../common/api.js";
import { el } from "../common/dom.js";

const VERSION = 1;

/** @type {(packed: string) => Promise<any>} */
export async function unpack(packed) {
  let data;
  try {
    const bytes = Uint8Array.from(atob(packed), (char) => char.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    data = await new Response(stream).json();
  } catch {
    throw new UserError("This puzzle's file is damaged. Ask for it again.");
  }
  if (data.version > VERSION) throw new UserError("This puzzle needs a newer page. Reload it.");
  return data;
}

/**
 * Start a published page from the data that it holds.
 * @param {string} name The id of its main element.
 * @param {(data: any) => unknown} start
 */
export async function startPage(name, start) {
  try {
    const data = await unpack(el("data").textContent ?? "");
    el("needs-script").hidden = true;
    el(name).hidden = false;
    start(data);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    el("needs-script").textContent = error.message;
  }
}
