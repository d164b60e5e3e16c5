/** Asks the server, where all the rules are. */

import { say } from "./dom.js";

/** A failure whose message is fit to show. If the server sent it, its `cause` is the status. */
export class Failure extends Error {}

const MAX_FILE_BYTES = 3_000_000;

/**
 * Call a route of the API: with POST if there is a body.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal] Aborting also stops the server's search.
 * @returns {Promise<any>}
 */
export async function ask(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`/api/v1/${route}`, { ...request, signal });
    answer = await response.json();
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Failure(
      response
        ? "wordlace met a bug. Its terminal has the details."
        : "wordlace is not answering. Is it still running?",
    );
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Failure(answer.error, { cause: response.status });
  return answer;
}

/** Work of which only the newest matters. Its failures are shown in a live region. */
export class Latest {
  #running = new AbortController();

  /** @param {HTMLElement} region */
  constructor(region) {
    this.region = region;
  }

  /** Abort what is running. */
  cancel() {
    this.#running.abort();
  }

  /**
   * Abort what is running, and start anew.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @returns {Promise<boolean>} Whether it ran to its end.
   */
  async run(work) {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    try {
      await work(signal);
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      if (!(error instanceof Failure)) throw error;
      say(this.region, error.message, true);
      return false;
    }
  }
}

/**
 * A file's bytes in base64, as the API takes them.
 * @param {File} file
 */
export async function contentOf(file) {
  if (file.size > MAX_FILE_BYTES) throw new Failure("that file has more than 3 MB, the limit.");
  const content = await file.arrayBuffer().catch(() => {
    throw new Failure("that file cannot be read. Is it a folder?");
  });
  return btoa(Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte)).join(""));
}
