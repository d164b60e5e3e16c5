/** Finds and builds elements. Text only ever becomes text nodes, never markup. */

/** @typedef {Record<string, string | number | boolean | null | EventListener>} Attributes */

/**
 * The element with an id, which must be of that class.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}.`);
  return element;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);
/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => byId(id, HTMLSelectElement);
/** @param {string} id */
export const dialog = (id) => byId(id, HTMLDialogElement);

/**
 * A new element. A function among its attributes listens to the event of that name, and false or
 * null leaves one out.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * The same for SVG.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== null) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * Show a message in a live region.
 * @param {HTMLElement} region
 * @param {string} text
 */
export function say(region, text, isError = false) {
  region.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  region.classList.toggle("error", isError);
}

/**
 * Handle a form without leaving the page.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  byId(id, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Have each button with data-closes close its dialog. */
export function setUpDialogs() {
  for (const closer of document.querySelectorAll("[data-closes]"))
    closer.addEventListener("click", () => closer.closest("dialog")?.close());
}

/** @param {HTMLInputElement} field */
export const wordsIn = (field) => field.value.split(/[\s,]+/).filter(Boolean);

/**
 * Take a file that is chosen in a file input, or dropped anywhere on the page.
 * @param {HTMLInputElement} chooser
 * @param {(file: File) => unknown} take
 */
export function onFile(chooser, take) {
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) take(chooser.files[0]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}

/**
 * Copy a field's text, and say so. The clipboard is closed to a page that is served to another
 * device, so there the text is left selected.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLElement} region
 */
export async function copy(field, region) {
  try {
    await navigator.clipboard.writeText(field.value);
    say(region, "Copied.");
  } catch {
    field.focus();
    field.select();
    say(region, "Selected, for you to copy.");
  }
}

/**
 * Such as "1 word" or "1,024 words".
 * @param {number | bigint} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}
