/** Draws a Letter Boxed board, and the path of a chain round it. */

import { html, svg } from "./dom.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {{letter: string, at: Point, outward: Point, followers: string}} Letter
 * @typedef {object} Board
 * @property {string} board
 * @property {string[]} sides
 * @property {string} code
 * @property {boolean} doubles
 * @property {string | null} date
 * @property {string[]} accepted
 * @property {string | null} difficulty
 * @property {number | null} par
 * @property {Letter[]} letters
 * @property {[Point, Point][]} edges
 * @property {string | null} [remark]
 */

const STYLES = 6;
// In a longer chain the earlier words fade, so that the latest stay readable.
const UNFADED_WORDS = 3;

/** @param {number} index The word's position in its chain. */
export const wordClass = (index) => `word-${index % STYLES}`;

/**
 * The circle in which a press means a letter. It holds both the dot and the printed letter.
 * @param {Letter} letter
 * @param {number} letters How many the board has.
 * @returns {{centre: Point, radius: number}}
 */
export function targetOf({ at: [x, y], outward: [dx, dy] }, letters) {
  return { centre: [x + 16 * dx, y + 16 * dy], radius: letters > 16 ? 20 : 36 };
}

export class BoardView {
  /** @type {Map<string, Letter & {node: SVGGElement}>} */
  letters = new Map();
  #paths = svg("g");

  /**
   * @param {HTMLElement} container
   * @param {Board} board
   * @param {boolean} isPlayable Whether its letters are buttons.
   */
  constructor(container, board, isPlayable = false) {
    for (const each of board.letters) {
      const [x, y] = each.at;
      const [dx, dy] = each.outward;
      const { centre, radius } = targetOf(each, board.letters.length);
      const node = svg(
        "g",
        { role: isPlayable && "button", tabindex: isPlayable && -1, "data-letter": each.letter },
        svg("circle", { class: "target", cx: centre[0], cy: centre[1], r: radius }),
        svg("circle", { class: "ring", cx: x, cy: y, r: 14.5 }),
        svg("circle", { class: "dot", cx: x, cy: y, r: 8 }),
        svg("text", { x: x + 35 * dx, y: y + 35 * dy }, each.letter),
      );
      this.letters.set(each.letter, { ...each, node });
    }
    const corners = board.edges.flat().sort((a, b) => Math.atan2(...a) - Math.atan2(...b));
    this.element = svg(
      "svg",
      {
        class: "board",
        viewBox: "-208 -208 416 416",
        role: isPlayable ? "group" : "img",
        "aria-label": `The board, with the sides ${board.sides.map(spelled).join(", ")}`,
      },
      svg("polygon", { class: "floor", points: corners.join(" ") }),
      ...board.edges.map(([a, b]) => svg("path", { class: "edge", d: `M${a}L${b}` })),
      this.#paths,
      ...[...this.letters.values()].map((each) => each.node),
    );
    container.replaceChildren(this.element);
    this.draw([]);
  }

  /**
   * @param {string[]} chain
   * @param {string} draft The unfinished word.
   * @param {number | null} highlighted The index of a word to highlight.
   */
  draw(chain, draft = "", highlighted = null) {
    const traced = this.#legalPrefix(draft);
    const shown = traced.length > 1 ? 1 : UNFADED_WORDS;
    const paths = chain.map((word, index) => {
      const isFaded = highlighted === null ? index < chain.length - shown : index !== highlighted;
      return this.#path([...word], `${wordClass(index)}${isFaded ? " faded" : ""}`);
    });
    this.#paths.replaceChildren(...paths, this.#path(traced, "draft"));
    for (const [letter, { node }] of this.letters) {
      const firstUse = chain.findIndex((word) => word.includes(letter));
      const isUsed = firstUse >= 0 || traced.includes(letter);
      node.setAttribute("class", firstUse >= 0 ? wordClass(firstUse) : "");
      node.classList.toggle("used", isUsed);
      node.classList.toggle("current", letter === traced.at(-1));
      if (node.hasAttribute("role"))
        node.setAttribute("aria-label", isUsed ? `${letter}, used` : letter);
    }
  }

  /**
   * The letters of a draft, up to the first that cannot follow.
   * @param {string} draft
   */
  #legalPrefix(draft) {
    const letters = [...draft];
    const end = letters.findIndex((letter, at) =>
      at
        ? !this.letters.get(letters[at - 1])?.followers.includes(letter)
        : !this.letters.has(letter),
    );
    return end < 0 ? letters : letters.slice(0, end);
  }

  /**
   * Each step bends to one side, so that a step and its reverse do not hide each other.
   * @param {string[]} word
   * @param {string} classes
   */
  #path(word, classes) {
    const stops = word.flatMap((letter) => this.letters.get(letter) ?? []);
    const steps = stops.map(({ at: [x, y], outward: [dx, dy] }, index) => {
      if (!index) return `M${x},${y}`;
      const [fromX, fromY] = stops[index - 1].at;
      if (fromX === x && fromY === y) {
        const loop = [1, -1].map((turn) => [
          x - 60 * dx + 45 * turn * dy,
          y - 60 * dy - 45 * turn * dx,
        ]);
        return `C${loop.join(" ")} ${x},${y}`;
      }
      return `Q${(x + fromX) / 2 + (y - fromY) / 16},${(y + fromY) / 2 - (x - fromX) / 16} ${x},${y}`;
    });
    return svg("path", { class: `path ${classes}`, d: steps.join("") });
  }
}

/**
 * A chain's words, each in the colour of its path.
 * @param {string[]} chain
 * @param {string[]} rare
 */
export function chainOf(chain, rare = []) {
  const words = chain.map((word, index) => {
    const mark = rare.includes(word) ? html("small", {}, "rare") : "";
    return html("span", { class: wordClass(index) }, word, mark, " ");
  });
  return html("span", { class: "chain" }, ...words);
}

/**
 * Such as "Hard · par 4".
 * @param {Board} board
 */
export function difficultyOf({ difficulty, par }) {
  return difficulty
    ? `${difficulty[0].toUpperCase()}${difficulty.slice(1)} · par ${par}`
    : "No solution";
}

/** @param {string} side */
const spelled = (side) => [...side].join(" ");
