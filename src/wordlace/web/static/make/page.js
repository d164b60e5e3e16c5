/** The Make page: a board from the author's words, and a link to it. */

import { api, LatestTask } from "../common/api.js";
import { BoardView, chainOf, difficultyOf } from "../common/board.js";
import { button, byId, copy, el, input, onSubmit, say, select, wordsIn } from "../common/dom.js";
import { playLink } from "../common/links.js";

const message = el("message");
const making = new LatestTask(message);
const spoil = input("spoil");
let lastOptions = "";

function make() {
  const options = {
    chain: wordsIn(input("words")),
    difficulty: select("difficulty").value || null,
    shape: select("shape").value,
    doubles: input("doubles").checked,
    unique: input("unique").checked,
  };
  // The same words give the same board, until the author asks again.
  const seed = JSON.stringify(options) === lastOptions ? Math.floor(Math.random() * 2 ** 48) : null;
  say(message, "Making…");
  making.run(async (signal) => {
    const board = await api("boards/make", { ...options, seed }, signal);
    lastOptions = JSON.stringify(options);
    spoil.checked = options.chain.length === board.reference.length;
    show(board);
  });
}

/** @param {import("../common/board.js").Board & {reference: string[]}} board */
function show(board) {
  const view = new BoardView(el("board"), board);
  const draw = () => {
    view.draw(spoil.checked ? board.reference : []);
    el("reference").replaceChildren(...(spoil.checked ? [chainOf(board.reference)] : []));
  };
  spoil.onchange = draw;
  draw();
  el("made-title").textContent = board.board;
  el("about").textContent = difficultyOf(board);
  input("link").value = byId("play-it", HTMLAnchorElement).href = playLink(board.code);
  el("made").hidden = false;
  button("submit").textContent = "Make another";
  say(message, "Your board is ready.");
  say(el("copied"), "");
  el("made").scrollIntoView({ block: "nearest" });
}

onSubmit("wish", make);
el("wish").addEventListener("input", () => (button("submit").textContent = "Make a board"));
button("copy").addEventListener("click", () => copy(input("link"), el("copied")));
