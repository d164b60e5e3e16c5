/** The client of the JSON API. The server holds the rules. */

import { say } from "./dom.js";

/** An error with a message for the user. If the server sent it, its `cause` is the status. */
export class UserError extends Error {}

const MAX_FILE_BYTES = 3_000_000;
const NOT_ANSWERING = "wordlace is not answering. Is it still running?";

/** The regions that show that message, until the server answers again. @type {Set<HTMLElement>} */
const toldNotAnswering = new Set();

/**
 * Call a route of the API: with POST if there is a body.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal] Aborting also stops the server's search.
 * @param {(result: any) => void} [onPartial] For a route that streams, takes each result so far.
 * @returns {Promise<any>}
 */
export async function api(route, body, signal, onPartial) {
  const accepted = onPartial ? "application/x-ndjson" : "application/json";
  const headers = { "Content-Type": "application/json", Accept: accepted };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  let response, result;
  try {
    response = await fetch(`/api/v1/${route}`, { ...request, signal });
    withdrawNotAnswering();
    result = await (onPartial && response.ok ? lastLine(response, onPartial) : response.json());
  } catch (error) {
    if (signal?.aborted) throw error;
    const isBug = response && error instanceof SyntaxError;
    throw new UserError(
      isBug ? "wordlace met a bug. Its terminal has the details." : NOT_ANSWERING,
    );
  }
  signal?.throwIfAborted();
  if (!response.ok || result.error) throw new UserError(result.error, { cause: response.status });
  return result;
}

/**
 * Read lines of JSON as they arrive, and return the last.
 * @param {Response} response
 * @param {(result: any) => void} onLine
 */
async function lastLine(response, onLine) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let [unfinished, last] = ["", ""];
  for (let chunk; (chunk = (await reader?.read())?.value) !== undefined;) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    for (last of lines) {
      const result = JSON.parse(last);
      if (!result.error) onLine(result);
    }
  }
  return JSON.parse(last);
}

function withdrawNotAnswering() {
  for (const region of toldNotAnswering) {
    if (region.textContent?.toLowerCase() === NOT_ANSWERING.toLowerCase()) say(region, "");
  }
  toldNotAnswering.clear();
}

/** Runs async tasks, each aborting the one before. A UserError is shown in a live region. */
export class LatestTask {
  #running = new AbortController();

  /** @param {HTMLElement} region */
  constructor(region) {
    this.region = region;
  }

  cancel() {
    this.#running.abort();
  }

  /**
   * Abort the running task, and start this one.
   * @param {(signal: AbortSignal) => Promise<unknown>} task
   * @returns {Promise<boolean>} Whether it completed.
   */
  async run(task) {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    try {
      await task(signal);
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      if (!(error instanceof UserError)) throw error;
      say(this.region, error.message, true);
      if (error.message === NOT_ANSWERING) toldNotAnswering.add(this.region);
      return false;
    }
  }
}

/**
 * A file's bytes in base64, as the API takes them.
 * @param {Blob} file
 */
export async function readBase64(file) {
  if (file.size > MAX_FILE_BYTES) throw new UserError("that file has more than 3 MB, the limit.");
  const content = await file.arrayBuffer().catch(() => {
    throw new UserError("that file cannot be read. Is it a folder?");
  });
  return btoa(Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte)).join(""));
}
