/** What the browser keeps between visits: one JSON object under each key, with its version. */

const PREFIX = "wordlace:";
const VERSION = 1;

/**
 * @param {string} key
 * @returns {any} The object, or null if there is none that this release can read.
 */
export function load(key) {
  const value = read(key);
  return value?.version === VERSION ? value : null;
}

/**
 * Keep an object, unless a later release has kept one there.
 * @param {string} key
 * @param {object} value
 * @returns {boolean} Whether it was kept.
 */
export function save(key, value) {
  if (read(key)?.version > VERSION) return false;
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ ...value, version: VERSION }));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} start
 * @returns {any[]} The objects whose keys begin so.
 */
export function loadAll(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => load(key.slice(PREFIX.length))).filter(Boolean);
  } catch {
    return [];
  }
}

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}
