/** Reads packed boards and requests as JSON, and prints what a published page answers to each. */

import { readFileSync } from "node:fs";
import { unpack } from "../../../src/wordlace/web/static/published/packing.js";
import { localReferee } from "../../../src/wordlace/web/static/published/referee.js";

const { signal } = new AbortController();
const answers = [];
for (const { packed, requests } of JSON.parse(readFileSync(0, "utf8"))) {
  const data = await unpack(packed);
  const referee = localReferee(async () => data);
  for (const [route, request] of requests) answers.push(await referee[route](request, signal));
}
console.log(JSON.stringify(answers));
