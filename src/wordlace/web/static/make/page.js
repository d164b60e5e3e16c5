/** The Make page: a board from the author's words, and a link to it. */

import { api, LatestTask } from "../common/api.js";
import { BoardView, chainOf, difficultyOf } from "../common/board.js";
import { button, byId, copy, el, input, onSubmit, say, select, wordsIn } from "../common/dom.js";
import { downloadBoard } from "../common/downloads.js";
import { fetchBoard, hashOf, parseLink, playLink } from "../common/links.js";
import { keep, madeBoards, showMadeBoards } from "./made.js";

/** @import { Made, Wish } from "./made.js" */

// Enough that an author who keeps asking does not notice a companion come round again.
const COMPANIONS_REMEMBERED = 200;
const [message, blank, spoil] = [el("message"), el("blank"), input("spoil")];
const making = new LatestTask(message);
const saving = new LatestTask(el("copied"));

/** @returns {Wish} */
const wishInForm = () => ({
  chain: wordsIn(input("words")).map((word) => word.toUpperCase()),
  difficulty: select("difficulty").value || null,
  shape: select("shape").value,
  doubles: input("doubles").checked,
  unique: input("unique").checked,
});

/** @param {Wish} wish */
function fillForm({ chain, difficulty, shape, doubles, unique }) {
  input("words").value = chain.join(" ");
  select("difficulty").value = difficulty ?? "";
  select("shape").value = shape;
  input("doubles").checked = doubles;
  input("unique").checked = unique;
}

function make() {
  const wish = wishInForm();
  // The same words give the same board the first time, and then others.
  const earlier = madeBoards().filter((each) => JSON.stringify(each.wish) === JSON.stringify(wish));
  const seed = earlier.length ? Math.floor(Math.random() * 2 ** 48) : null;
  const companions =
    wish.chain.length === 1 ? earlier.flatMap((each) => each.reference[1] ?? []) : [];
  const used_companions = [...new Set(companions)].slice(0, COMPANIONS_REMEMBERED).reverse();
  say(message, "Making…");
  making.run(async (signal) => {
    const board = await api("boards/make", { ...wish, seed, used_companions }, signal);
    const { code, reference, unlisted } = board;
    const about = difficultyOf(board);
    const made = {
      code,
      board: board.board,
      about,
      wish,
      reference,
      unlisted,
      touched: Date.now(),
    };
    const isKept = keep(made);
    show(board, made);
    say(
      message,
      isKept ? "Your board is ready." : "This browser cannot keep the board: copy its link.",
    );
  });
}

/** @param {Made} made */
function reopen(made) {
  say(message, "");
  making.run(async (signal) => {
    const board = await fetchBoard({ board: made.code }, signal);
    fillForm(made.wish);
    show(board, made);
  });
}

/**
 * @param {import("../common/board.js").Board} board
 * @param {Made} made
 */
function show(board, { wish, reference, unlisted }) {
  const view = new BoardView(el("board"), board);
  const draw = () => {
    view.draw(spoil.checked ? reference : []);
    el("reference").replaceChildren(...(spoil.checked ? [chainOf(reference)] : []));
  };
  spoil.checked = wish.chain.length === reference.length;
  spoil.onchange = draw;
  draw();
  el("made-title").textContent = board.board;
  el("about").textContent = difficultyOf(board);
  el("warning").textContent = unlisted.length
    ? `Not in the word list: ${unlisted.join(", ")}. Is the spelling right? The link accepts it as typed.`
    : "";
  input("link").value = byId("play-it", HTMLAnchorElement).href = playLink(board.code);
  button("download").onclick = () =>
    saving.run(async (signal) => say(el("copied"), await downloadBoard(board, signal)));
  el("made").hidden = false;
  button("submit").textContent = "Make another";
  say(el("copied"), "");
  history.replaceState(null, "", hashOf({ board: board.code })); // So that Back finds it.
  showMadeBoards(board.code, reopen);
  el("made").scrollIntoView({ block: "nearest" });
}

/** Put away a board that no longer fits the form. It stays in the list. */
function clear() {
  making.cancel();
  say(message, "");
  button("submit").textContent = "Make a board";
  if (el("made").hidden) return;
  el("made").hidden = true;
  el("board").replaceChildren(blank);
  history.replaceState(null, "", location.pathname);
  showMadeBoards(null, reopen);
}

onSubmit("wish", make);
el("wish").addEventListener("input", clear);
button("copy").addEventListener("click", () => copy(input("link"), el("copied")));

showMadeBoards(null, reopen);
const linked = madeBoards().find(({ code }) => code === parseLink(location.href)?.board);
if (linked) reopen(linked);
