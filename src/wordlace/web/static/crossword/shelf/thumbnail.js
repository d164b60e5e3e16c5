/** A small picture of a grid. */

import { svg } from "../../common/dom.js";

/**
 * @param {import("../work.js").Work} work
 * @param {object} [options]
 * @param {boolean} [options.letters] Whether to show them.
 * @param {(at: number) => unknown} [options.isTinted]
 * @param {(at: number) => unknown} [options.isRinged]
 */
export function thumbnail({ width, cells, rightToLeft }, { letters, isTinted, isRinged } = {}) {
  const height = cells.length / width;
  /** @param {number} at */
  const cornerOf = (at) => [
    rightToLeft ? width - 1 - (at % width) : at % width,
    Math.floor(at / width),
  ];
  /** @type {(name: string, shape: string, test: (cell: any, at: number) => unknown) => Node} */
  const layer = (name, shape, test) => {
    const parts = cells.map((cell, at) => (test(cell, at) ? `M${cornerOf(at)}${shape}` : ""));
    return svg("path", { class: name, d: parts.join("") });
  };
  const square = "h1v1h-1z";
  const texts = cells.flatMap((cell, at) => {
    const [x, y] = cornerOf(at);
    return letters && cell.letters ? svg("text", { x: x + 0.5, y: y + 0.75 }, cell.letters) : [];
  });
  return svg(
    "svg",
    { class: "thumbnail", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    layer("squares", square, (cell) => !cell.kind),
    layer("tinted", square, (cell, at) => !cell.kind && isTinted?.(at)),
    layer("blocks", square, (cell) => cell.kind === "block"),
    layer("bars", rightToLeft ? "v1" : "m1 0v1", (cell) => cell.bars?.includes("A")),
    layer("bars", "m0 1h1", (cell) => cell.bars?.includes("D")),
    layer("ringed", square, (_, at) => isRinged?.(at)),
    ...texts,
  );
}
