/** Hands files to the browser to download. */

import { html } from "../../common/dom.js";

const MAX_NAME_LENGTH = 60;

/** @type {(title: string, extension: string) => string} */
export function fileNameOf(title, extension) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["crossword"];
  return [...words.join("-")].slice(0, MAX_NAME_LENGTH).join("") + extension;
}

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
