/** Versioned local storage: one JSON object under each key. */

const PREFIX = "wordlace:";
export const VERSION = 1;

/**
 * @param {string} key
 * @returns {any} The object, or null if there is none that this release can read.
 */
export function load(key) {
  const value = read(key);
  return value?.version === VERSION ? value : null;
}

/**
 * Whether a later release wrote the value, in which case this one must not overwrite it.
 * @param {string} key
 */
export const hasNewerVersion = (key) => read(key)?.version > VERSION;

/**
 * Merge fields into the stored object, preserving any that a later release has added.
 * @param {string} key
 * @param {object} value
 * @returns {boolean} Whether it was stored.
 */
export function save(key, value) {
  if (hasNewerVersion(key)) return false;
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

/** @param {string} key */
export function remove(key) {
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Blocked storage holds nothing to remove.
  }
}

/** @returns {string[]} Every key that holds a value. */
export function storedKeys() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * @param {string} prefix
 * @returns {any[]} The objects whose keys have that prefix.
 */
export function loadAll(prefix) {
  const keys = storedKeys().filter((key) => key.startsWith(prefix));
  return keys.map(load).filter(Boolean);
}

/**
 * Listen for writes by other tabs.
 * @param {(key: string) => unknown} listener
 */
export function onStored(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

/** @param {string} key @returns {any} The value, whichever release wrote it. */
export function read(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}
