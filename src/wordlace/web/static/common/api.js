/** The client of the JSON API. The server holds the rules. */

import { say } from "./dom.js";

/** An error with a message for the user. If the server sent it, its `cause` is the status. */
export class UserError extends Error {}

const MAX_FILE_BYTES = 3_000_000;

/**
 * Call a route of the API: with POST if there is a body.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal] Aborting also stops the server's search.
 * @returns {Promise<any>}
 */
export async function api(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  let response, result;
  try {
    response = await fetch(`/api/v1/${route}`, { ...request, signal });
    result = await response.json();
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new UserError(
      response
        ? "wordlace met a bug. Its terminal has the details."
        : "wordlace is not answering. Is it still running?",
    );
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new UserError(result.error, { cause: response.status });
  return result;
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
      return false;
    }
  }
}

/**
 * A file's bytes in base64, as the API takes them.
 * @param {File} file
 */
export async function readBase64(file) {
  if (file.size > MAX_FILE_BYTES) throw new UserError("that file has more than 3 MB, the limit.");
  const content = await file.arrayBuffer().catch(() => {
    throw new UserError("that file cannot be read. Is it a folder?");
  });
  return btoa(Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte)).join(""));
}
