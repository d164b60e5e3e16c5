/** The Make page: a board from the author's words, and a link to it. */

import { ask, Latest } from "../common/api.js";
import { BoardView, chainOf, difficultyOf } from "../common/board.js";
import { button, byId, copy, input, onSubmit, part, say, select, wordsIn } from "../common/dom.js";
import { playLink } from "../common/links.js";

const message = part("message");
const making = new Latest(message);
const spoil = input("spoil");
let lastWish = "";

function make() {
  const wish = {
    chain: wordsIn(input("words")),
    difficulty: select("difficulty").value || null,
    shape: select("shape").value,
    doubles: input("doubles").checked,
    unique: input("unique").checked,
  };
  // The same words give the same board, until the author asks again.
  const seed = JSON.stringify(wish) === lastWish ? Math.floor(Math.random() * 2 ** 48) : null;
  say(message, "Making…");
  making.run(async (signal) => {
    const board = await ask("boards/make", { ...wish, seed }, signal);
    lastWish = JSON.stringify(wish);
    spoil.checked = wish.chain.length === board.reference.length;
    show(board);
  });
}

/** @param {import("../common/board.js").Board & {reference: string[]}} board */
function show(board) {
  const view = new BoardView(part("board"), board);
  const draw = () => {
    view.draw(spoil.checked ? board.reference : []);
    part("reference").replaceChildren(...(spoil.checked ? [chainOf(board.reference)] : []));
  };
  spoil.onchange = draw;
  draw();
  part("made-title").textContent = board.board;
  part("about").textContent = difficultyOf(board);
  input("link").value = byId("play-it", HTMLAnchorElement).href = playLink(board.code);
  part("made").hidden = false;
  button("submit").textContent = "Make another";
  say(message, "Your board is ready.");
  say(part("copied"), "");
  part("made").scrollIntoView({ block: "nearest" });
}

onSubmit("wish", make);
part("wish").addEventListener("input", () => (button("submit").textContent = "Make a board"));
button("copy").addEventListener("click", () => copy(input("link"), part("copied")));
