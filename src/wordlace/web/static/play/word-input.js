/** The input for the unfinished word. It supplies the first letter, and ignores a repeat of it. */

export class WordInput {
  #field;
  #onChange;
  #given = "";
  /** Whether the player retyped the supplied letter, which is shown only once. */
  isRetyped = false;

  /**
   * @param {HTMLInputElement} field
   * @param {() => void} onChange
   */
  constructor(field, onChange) {
    this.#field = field;
    this.#onChange = onChange;
    let wasEmpty = false;
    field.addEventListener("beforeinput", () => (wasEmpty = this.isEmpty));
    field.addEventListener("input", () => this.#afterEdit(wasEmpty));
  }

  get text() {
    return this.#field.value.trim().toUpperCase();
  }

  /** Whether the player has added nothing. */
  get isEmpty() {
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
    if (this.#field.value.length >= this.#field.maxLength) return;
    const wasEmpty = this.isEmpty;
    this.#field.value += letter;
    this.#afterEdit(wasEmpty);
  }

  deleteLast() {
    this.#field.value = [...this.text].slice(0, -1).join("");
    this.#afterEdit(false);
  }

  /** @param {boolean} wasEmpty */
  #afterEdit(wasEmpty) {
    const given = this.#given;
    if (given && wasEmpty && !this.isRetyped && this.text.startsWith(given + given)) {
      this.#field.value = this.text.slice(given.length);
      this.isRetyped = true;
    } else if (!wasEmpty && this.isEmpty) {
      this.start(given);
    }
    this.#onChange();
  }
}
