/** Names the files that are downloaded. */

const MAX_NAME_LENGTH = 60;

/** @type {(title: string, extension: string) => string} */
export function fileNameOf(title, extension) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["crossword"];
  return [...words.join("-")].slice(0, MAX_NAME_LENGTH).join("") + extension;
}
