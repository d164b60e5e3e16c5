/** The dialog after a solve: the rating, a text to share and, only if asked for, the review. */

import { api, LatestTask } from "../common/api.js";
import { chainOf } from "../common/board.js";
import { button, byId, copy, dialog, el, html, input, plural, say } from "../common/dom.js";
import { playLink } from "../common/links.js";
import { statistics } from "./saved.js";
import { showFigures } from "./stats.js";

const message = el("result-message");
const share = byId("share", HTMLTextAreaElement);
const reviewing = byId("reviewing", HTMLDetailsElement);
const rating = new LatestTask(el("message"));
const review = new LatestTask(message);

button("copy-share").addEventListener("click", () => copy(share, message));
button("copy-link").addEventListener("click", () => copy(input("link"), message));

/** @param {import("./game.js").Game} game */
export function showResult(game) {
  const { board, request, saved } = game;
  rating.run(async (signal) => {
    const date = board.date ?? saved.date;
    const rated = await api("game/rate", { ...request, hints: saved.hints, date }, signal);
    el("result-title").textContent = rated.title ?? "Solved";
    el("praise").textContent = rated.message.replace(`${rated.title}! `, "");
    showFigures(el("result-figures"), {
      Words: request.played.length,
      Characters: rated.characters,
      Hints: saved.hints,
      Streak: statistics(saved.doubles).streak,
    });
    share.value = rated.share_text;
    share.rows = Math.min(8, rated.share_text.split("\n").length + 1);
    input("link").value = playLink(saved.code);
    say(message, "");
    reviewing.open = false;
    el("review").replaceChildren();
    reviewing.ontoggle = () => reviewing.open && review.run((own) => showReview(request, own));
    dialog("result").showModal();
  });
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function showReview(request, signal) {
  const found = await api("game/review", request, signal);
  const rows = {
    [`Linked solutions in ${plural(found.length, "word")}`]:
      found.solutions && BigInt(found.solutions).toLocaleString("en"),
    "The shortest": found.shortest && chainOf(found.shortest),
    "In the most familiar words": found.most_familiar && chainOf(found.most_familiar),
    "The board's reference": found.reference && chainOf(found.reference),
  };
  el("review").replaceChildren(
    ...Object.entries(rows).flatMap(([name, value]) =>
      value ? [html("dt", {}, name), html("dd", {}, value)] : [],
    ),
  );
  el("review").scrollIntoView({ block: "nearest" });
}
