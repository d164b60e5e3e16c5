/** Answers the Play page's questions about a game as the server would, from published data. */

import { hintFor } from "./hints.js";
import { Position } from "./rules.js";

/**
 * @param {(code: string) => Promise<import("./rules.js").BoardData>} dataOf
 * @returns {import("../play/backend.js").Referee}
 */
export function localReferee(dataOf) {
  /**
   * @template {import("../play/backend.js").GameRequest} Request
   * @template Answer
   * @param {(position: Position, request: Request) => Answer} answer
   * @returns {(request: Request, signal: AbortSignal) => Promise<Answer>}
   */
  const route = (answer) => async (request, signal) => {
    const data = await dataOf(request.board);
    signal.throwIfAborted();
    return answer(Position.after(data, request.free_chain, request.played), request);
  };
  return {
    play: route((position, { word }) => position.play(word)),
    check: route((position, { draft }) => ({ fault: position.draftFault(draft) })),
    hint: route((position, { level, familiar }) => hintFor(position, level, familiar)),
    rate: route((position, { hints, date }) => ({
      ...position.rate(),
      share_text: position.shareText(hints, date),
    })),
    review: route((position) => {
      const review = position.review();
      return review.shortest ? review : { ...review, best: position.best };
    }),
  };
}
