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
 * Whether a later release has kept something there, which this one must leave alone.
 * @param {string} key
 */
export const isLater = (key) => read(key)?.version > VERSION;

/**
 * Keep an object's fields. Any others stay, as a later release may add some to this version.
 * @param {string} key
 * @param {object} value
 * @returns {boolean} Whether it was kept.
 */
export function save(key, value) {
  if (isLater(key)) return false;
  try {
    localStorage.setItem(
      PREFIX + key,
      JSON.stringify({ ...load(key), ...value, version: VERSION }),
    );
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

/**
 * Hear when another tab stores something.
 * @param {(key: string) => unknown} listener
 */
export function onStored(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}
