/** Drags along every legal path of three letters on the boards it reads, and prints those misread. */

import { readFileSync } from "node:fs";
import { Trace } from "../../../src/wordlace/web/static/play/tracing.js";

// How far beyond its dot a drag aims: at the dot, in between, and at the printed letter.
const AIMS = [0, 18, 35];
const STEPS = [3, 12];

function drag(letters, path, aim, step) {
  const stops = path.map(({ at, outward }) => at.map((value, axis) => value + aim * outward[axis]));
  let word = path[0].letter;
  const add = (letter) => (word += letter);
  const trace = new Trace(letters, () => word.at(-1), add, stops[0]);
  stops.slice(1).forEach(([x, y], leg) => {
    const [fromX, fromY] = stops[leg];
    const count = Math.ceil(Math.hypot(x - fromX, y - fromY) / step);
    for (let i = 1; i <= count; i += 1)
      trace.moveTo([fromX + ((x - fromX) * i) / count, fromY + ((y - fromY) * i) / count]);
  });
  trace.end();
  return word;
}

const result = { drags: 0, misread: [] };
for (const letters of JSON.parse(readFileSync(0, "utf8"))) {
  const after = ({ followers }) => letters.filter(({ letter }) => followers.includes(letter));
  const paths = letters.flatMap((a) => after(a).flatMap((b) => after(b).map((c) => [a, b, c])));
  for (const path of paths) {
    const meant = path.map(({ letter }) => letter).join("");
    for (const [aim, step] of AIMS.flatMap((aim) => STEPS.map((step) => [aim, step]))) {
      const read = drag(letters, path, aim, step);
      result.drags += 1;
      if (read !== meant) result.misread.push([letters.length, meant, read, aim, step].join(" "));
    }
  }
}
console.log(JSON.stringify(result));
