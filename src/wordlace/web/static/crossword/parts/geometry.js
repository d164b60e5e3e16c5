/** Steps between the cells of a grid, which are indexed in reading order. */

/** @typedef {"A" | "D"} Direction */
/** @typedef {{width: number, cells: unknown[]}} Shape */

/** @type {(direction: Direction) => Direction} */
export const crossing = (direction) => (direction === "A" ? "D" : "A");

/**
 * The cell that is `step` cells on, or the same cell if that would leave the grid.
 * @type {(shape: Shape, at: number, direction: Direction, step: number) => number}
 */
export function neighbour({ width, cells }, at, direction, step) {
  const to = at + step * (direction === "A" ? 1 : width);
  const column = (at % width) + (direction === "A" ? step : 0);
  return to in cells && column >= 0 && column < width ? to : at;
}

/**
 * The direction and step of an arrow key.
 * @type {(key: string, rightToLeft?: boolean) => [Direction, number] | undefined}
 */
export function arrowOf(key, rightToLeft) {
  const right = rightToLeft ? -1 : 1;
  /** @type {Record<string, [Direction, number]>} */
  const arrows = {
    ArrowLeft: ["A", -right],
    ArrowRight: ["A", right],
    ArrowUp: ["D", -1],
    ArrowDown: ["D", 1],
  };
  return arrows[key];
}

/**
 * The cells of the rectangle with these opposite corners.
 * @type {(shape: Shape, corner: number, opposite: number) => number[]}
 */
export function rectangle({ width, cells }, corner, opposite) {
  /** @type {(at: number, part: (at: number) => number) => boolean} */
  const isBetween = (at, part) => (part(at) - part(corner)) * (part(at) - part(opposite)) <= 0;
  return [...cells.keys()].filter(
    (at) => isBetween(at, (i) => i % width) && isBetween(at, (i) => Math.floor(i / width)),
  );
}
