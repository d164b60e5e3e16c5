/** The word that is being made. Nothing typed is dropped, except a given first letter typed again. */

export class Entry {
  #field;
  #changed;
  #given = "";
  /** The given letter was typed too, and so appears only once. */
  isRetyped = false;

  /**
   * @param {HTMLInputElement} field
   * @param {() => void} changed
   */
  constructor(field, changed) {
    this.#field = field;
    this.#changed = changed;
    let wasBare = false;
    field.addEventListener("beforeinput", () => (wasBare = this.isBare));
    field.addEventListener("input", () => this.#settle(wasBare));
  }

  get text() {
    return this.#field.value.trim().toUpperCase();
  }

  /** Whether the player has added nothing. */
  get isBare() {
    return this.text === this.#given || !this.text;
  }

  /**
   * Begin a word.
   * @param {string} given The letter that it must start with, if any.
   * @param {string} text
   */
  start(given, text = "") {
    this.#given = given;
    this.isRetyped = false;
    this.#field.value = text || given;
  }

  /** @param {string} letter */
  add(letter) {
    const wasBare = this.isBare;
    this.#field.value += letter;
    this.#settle(wasBare);
  }

  deleteLast() {
    this.#field.value = [...this.text].slice(0, -1).join("");
    this.#settle(false);
  }

  /** @param {boolean} wasBare */
  #settle(wasBare) {
    const given = this.#given;
    if (given && wasBare && !this.isRetyped && this.text.startsWith(given + given)) {
      this.#field.value = this.text.slice(given.length);
      this.isRetyped = true;
    } else if (!wasBare && this.isBare) {
      this.start(given);
    }
    this.#changed();
  }
}
