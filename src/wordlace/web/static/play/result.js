/** The dialog after a solve: the rating, a text to share and, only if asked for, the review. */

import { LatestTask } from "../common/api.js";
import { chainOf } from "../common/board.js";
import { button, byId, copy, dialog, el, html, input, plural, say } from "../common/dom.js";
import { statistics } from "./saved.js";
import { showFigures } from "./stats.js";

/** @import { Game } from "./game.js" */

const message = el("result-message");
const share = byId("share", HTMLTextAreaElement);
const reviewing = byId("reviewing", HTMLDetailsElement);
const rating = new LatestTask(el("message"));
const [review, saving] = [new LatestTask(message), new LatestTask(message)];

button("copy-share").addEventListener("click", () => copy(share, message));
button("copy-link").addEventListener("click", () => copy(input("link"), message));

/** @param {Game} game */
export function showResult(game) {
  const { backend, board, request, saved } = game;
  rating.run(async (signal) => {
    const date = board.date ?? saved.date;
    const rated = await backend.rate({ ...request, hints: saved.hints, date }, signal);
    say(el("message"), "");
    el("result-title").textContent = rated.title ?? "Solved";
    el("praise").textContent = rated.message.replace(`${rated.title}! `, "");
    el("about-titles").hidden = !rated.message.includes("reference");
    showFigures(el("result-figures"), {
      Words: request.played.length,
      Characters: rated.characters,
      Hints: saved.hints,
      Streak: statistics(saved.doubles).streak,
    });
    showSharing(game, rated.share_text);
    say(message, "");
    reviewing.open = false;
    el("review").replaceChildren();
    reviewing.ontoggle = () => reviewing.open && review.run((own) => showReview(game, own));
    dialog("result").showModal();
  });
}

/**
 * @param {Game} game
 * @param {string} text It ends with a command, which a link replaces if anyone could open that.
 */
function showSharing({ backend, board, saved }, text) {
  const { date: daily, doubles, code } = saved;
  const link = backend.link(daily ? { daily, doubles } : { board: code });
  const lines = text.split("\n");
  if (link && backend.isPublic) lines.splice(-1, 1, link);
  share.value = lines.join("\n");
  share.rows = Math.min(8, lines.length + 1);
  input("link").value = link ?? "";
  input("link").hidden = button("copy-link").hidden = !link;
  const { download } = backend;
  button("download").hidden = !download;
  button("download").onclick = () =>
    saving.run(async (signal) => download && say(message, await download(board, signal)));
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function showReview({ backend, request }, signal) {
  const found = await backend.review(request, signal);
  const rows = {
    [`Linked solutions in ${plural(found.length, "word")}`]:
      found.solutions && BigInt(found.solutions).toLocaleString("en"),
    "The shortest": found.shortest && chainOf(found.shortest),
    "In the most familiar words": found.most_familiar && chainOf(found.most_familiar),
    "In the fewest words": found.best && chainOf(found.best),
    "The reference, which the board was made from": found.reference && chainOf(found.reference),
  };
  say(message, "");
  el("review").replaceChildren(
    ...Object.entries(rows).flatMap(([name, value]) =>
      value ? [html("dt", {}, name), html("dd", {}, value)] : [],
    ),
  );
  el("review").scrollIntoView({ block: "nearest" });
}
