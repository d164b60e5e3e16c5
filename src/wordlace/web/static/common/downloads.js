/** Hands files to the browser to download. */

import { api } from "./api.js";
import { html } from "./dom.js";

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Save a board as one file that plays with no server.
 * @param {{board: string, code: string, accepted?: string[]}} board
 * @param {AbortSignal} signal
 * @returns {Promise<string>} A message for the user.
 */
export async function downloadBoard({ board, code, accepted }, signal) {
  const page = await api("publish/board", { board: code, accepted }, signal);
  const name = `${board.toLowerCase()}.html`;
  download(name, page.html);
  return [`Saved ${name}. Anyone can play it in a browser.`, ...page.warnings].join(" ");
}
