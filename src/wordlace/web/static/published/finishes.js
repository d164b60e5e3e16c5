/**
 * Finds the best finish of a game, as boxed/search/auto.py does: the fewest words, then the most
 * familiar rarest word, then the fewest characters, then the first in alphabetical order.
 *
 * A position is the set of letters still missing, as bits, and the letter to start with.
 */

/**
 * @typedef {object} Edge A word.
 * @property {string} word
 * @property {number} score
 * @property {number} length
 * @property {number} letters Its letters, as bits.
 * @property {number} first The position on the board of its first letter, or 0 in a free chain.
 * @property {number} last
 *
 * @typedef {{characters: number, edge?: Edge, rest?: Finish}} Finish A linked list of words.
 */

/**
 * @param {Edge[]} edges In alphabetical order.
 * @param {number} size The board's number of letters.
 * @param {number} missing
 * @param {number | null} first Null if the next word may start with any letter.
 * @returns {Edge[]} Empty if there is no finish.
 */
export function bestFinish(edges, size, missing, first) {
  const start = first ?? size;
  const graphFrom = (/** @type {number} */ floor) =>
    new Graph(
      edges.filter((edge) => edge.score >= floor),
      size,
    );
  const whole = graphFrom(0);
  if (!whole.canFinish(missing, start)) return [];
  let words = 1;
  while (!whole.shortest(missing, start, words)) words += 1;

  const floors = [...new Set(edges.map((edge) => edge.score))].sort((a, b) => a - b);
  let best = whole.shortest(missing, start, words);
  for (let low = 1, high = floors.length; low < high;) {
    const middle = (low + high) >> 1;
    const found = graphFrom(floors[middle]).shortest(missing, start, words);
    if (found) [best, low] = [found, middle + 1];
    else high = middle;
  }
  const chain = [];
  for (let step = best; step?.edge; step = step.rest ?? null) chain.push(step.edge);
  return chain;
}

class Graph {
  /** @type {Map<number, Finish | null>} */
  #finishes = new Map();

  /**
   * @param {Edge[]} edges
   * @param {number} size
   */
  constructor(edges, size) {
    this.size = size;
    /** The words from each letter. One further list, for a first move, has them all. */
    this.from = Array.from({ length: size }, (_, at) => edges.filter(({ first }) => first === at));
    this.from.push(edges);
    /** For each set of letters, the lists in `from` that have a word with all of them, as bits. */
    this.covering = new Int32Array(1 << size);
    for (const { letters, first } of edges) this.covering[letters] |= (1 << first) | (1 << size);
    for (let bit = 1; bit < 1 << size; bit <<= 1) {
      for (let set = bit; set < 1 << size; set = (set + 1) | bit) {
        this.covering[set ^ bit] |= this.covering[set];
      }
    }
  }

  /**
   * The finish of exactly so many words with the fewest characters, by memoized depth-first search.
   * @type {(missing: number, first: number, words: number) => Finish | null}
   */
  shortest(missing, first, words) {
    if (!words || !missing) return words || missing ? null : { characters: 0 };
    if (words === 1 && !((this.covering[missing] >> first) & 1)) return null;
    const key = ((words * (this.size + 1) + first) << this.size) | missing;
    let best = this.#finishes.get(key);
    if (best !== undefined) return best;
    best = null;
    for (const edge of this.from[first]) {
      const rest = this.shortest(missing & ~edge.letters, edge.last, words - 1);
      if (rest && edge.length + rest.characters < (best?.characters ?? Infinity)) {
        best = { characters: edge.length + rest.characters, edge, rest };
      }
    }
    this.#finishes.set(key, best);
    return best;
  }

  /**
   * Whether there is a finish of any length. A chain can take in every word of a strongly connected
   * component of letters before it leaves, so only the steps between components are searched.
   * @type {(missing: number, first: number) => boolean}
   */
  canFinish(missing, first) {
    const reach = this.from.map((edges, at) =>
      edges.reduce((set, { last }) => set | (1 << last), 1 << at),
    );
    for (const via of reach.keys()) {
      for (const at of reach.keys()) if ((reach[at] >> via) & 1) reach[at] |= reach[via];
    }
    const components = reach.map((own) => {
      const edges = this.from.filter((_, at) => reach[at] === own).flat();
      const inner = edges.filter(({ last }) => reach[last] === own);
      const letters = inner.reduce((set, edge) => set | edge.letters, 0);
      return { letters, exits: edges.filter(({ last }) => reach[last] !== own) };
    });
    const seen = new Set();
    /** @type {(before: number, at: number) => boolean} */
    const visit = (before, at) => {
      const left = before & ~components[at].letters;
      const key = (at << this.size) | left;
      if (!left) return true;
      if (seen.has(key)) return false;
      seen.add(key);
      return components[at].exits.some((edge) => visit(left & ~edge.letters, edge.last));
    };
    return visit(missing, first);
  }
}
