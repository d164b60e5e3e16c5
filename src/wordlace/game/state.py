"""The immutable state of a Letter Boxed game, and the rules for a move."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from wordlace.boxed.board import Board
from wordlace.boxed.problem import (
    AnyBoard,
    Chain,
    Problem,
    as_puzzle,
    build_problem,
    characters,
    check_link,
    normalize_words,
)
from wordlace.boxed.puzzle import Puzzle
from wordlace.errors import IllegalWordError, quoted
from wordlace.words.spelling import is_letter, normalize, parse_word
from wordlace.words.wordlist import WordList

_SQUARES = "🟦🟧🟩🟪🟨🟥"


@dataclass(frozen=True, kw_only=True)
class Game:
    """A `puzzle`, its allowed `words` and the `chain` played. A `free_chain` need not link.

    >>> game = Game.start("vyq-fig-ote-xlu").play("foxglove")
    >>> game.next_letter, game.missing
    ('E', 'IQTUY')
    >>> game.play("equity").is_solved
    True
    """

    puzzle: Puzzle
    words: WordList = field(compare=False)
    chain: Chain = ()
    free_chain: bool = False

    @classmethod
    def start(
        cls,
        board: AnyBoard,
        words: WordList | None = None,
        *,
        played: Iterable[str] = (),
        reference: Iterable[str] = (),
        free_chain: bool = False,
        allow_unlisted: bool = False,
    ) -> Self:
        """Return a game on a Board, a Puzzle, or a board or code as text, after the `played` words.

        `words` defaults to the puzzle's own words, or else the bundled list. A `reference` replaces
        the puzzle's own, and need not be in the list. With `free_chain`, words need not link.
        With `allow_unlisted`, the `played` words need not be in the list.

        Raises InputError for a malformed board, and IllegalWordError for an illegal move or a
        reference that does not solve the board.
        """
        words = build_problem(board, words).words
        game = cls(puzzle=as_puzzle(board, words), words=words, free_chain=free_chain)
        if given := normalize_words(reference, words):
            game = game._with_reference(given)
        elif game.puzzle.reference:
            try:
                game._with_reference(game.puzzle.reference)
            except IllegalWordError:  # It is not a solution under the current rules.
                game = replace(game, puzzle=replace(game.puzzle, reference=None))
        for word in played.replace(",", " ").split() if isinstance(played, str) else played:
            game = game.play(word, allow_unlisted=allow_unlisted)
        return game

    @property
    def board(self) -> Board:
        """The board, with its rules."""
        return self.puzzle.board

    @property
    def missing(self) -> str:
        """The letters not yet used, in alphabetical order."""
        return "".join(sorted(set(self.board.letters).difference(*self.chain)))

    @property
    def is_solved(self) -> bool:
        """Whether every letter is used."""
        return not self.missing

    @property
    def next_letter(self) -> str | None:
        """The letter that the next word must start with, if any."""
        return self.chain[-1][-1] if self.chain and not self.free_chain else None

    @property
    def characters(self) -> int:
        """The sum of the played words' lengths."""
        return characters(self.chain)

    @property
    def unlisted(self) -> Chain:
        """The played words that are neither in the word list nor in the reference."""
        return tuple(word for word in dict.fromkeys(self.chain) if not self._accepts(word))

    def play(self, word: str, *, allow_unlisted: bool = False) -> Self:
        """Return the game after `word`, which with `allow_unlisted` need not be in the list.

        Raises IllegalWordError, naming the first broken rule.
        """
        word = parse_word(word, self.words.keep_accents)
        if self.is_solved:
            raise IllegalWordError(f"{word} is not needed: {self.chain[-1]} completes the board.")
        if self.next_letter:
            check_link(self.chain[-1], word)
        if fault := self.board._fault(word):
            raise IllegalWordError(f"{word} cannot be played: {fault}.")
        if not (allow_unlisted or self._accepts(word)):
            raise IllegalWordError(f"{word} is not in the word list.")
        return replace(self, chain=(*self.chain, word))

    def undo(self) -> Self:
        """Return the game before the last word, or an equal game if no word was played."""
        return replace(self, chain=self.chain[:-1])

    def share_text(self, hints: int = 0) -> str:
        """Return the result and the number of `hints` taken, as text to share without spoilers.

        Each word is a row of squares, one for each new letter. The title and the character count
        are left out, since they would reveal the reference's length.
        """
        name = " · ".join(["wordlace", str(self.puzzle.date or self.board), *self._modes])
        state, count = "Solved in" if self.is_solved else "Unsolved after", len(self.chain)
        result = f"{state} {count} word{'s' * (count != 1)}"
        hint_note = f", with {hints} hint{'s' * (hints != 1)}" if hints else ""
        # A Times puzzle is shared by date, since a code would not carry its word list.
        board_argument = (self.puzzle.accepted and self.puzzle.date) or self.puzzle.code
        rows = [
            _SQUARES[i % len(_SQUARES)] * len(set(word).difference(*self.chain[:i])) or "⬜"
            for i, word in enumerate(self.chain)
        ]
        return "\n".join([name, result + hint_note, *rows, f"wordlace play {board_argument}"])

    def _prefix_fault(self, draft: str) -> str | None:
        """Why no legal move can start with `draft`, or None if one might."""
        letters = normalize(draft.strip(), self.words.keep_accents)
        if letters and self.next_letter not in (None, letters[0]):
            return f"the next word must start with {self.next_letter}."
        if stray := next((char for char in letters if not is_letter(char)), None):
            return f"{quoted(stray)} is not a letter."
        return f"{fault}." if (fault := self.board._prefix_fault(letters)) else None

    def _accepts(self, word: str) -> bool:
        # An author may build a board on a word that the player's list lacks.
        return word in self.words or word in (self.puzzle.reference or ())

    @property
    def _modes(self) -> list[str]:
        return ["doubles"] * self.board.doubles + ["free chain"] * self.free_chain

    def _with_reference(self, reference: Chain) -> Self:
        trial = replace(self, words=WordList(reference, keep_accents=True))
        try:
            for word in reference:
                trial = trial.play(word)
        except IllegalWordError as error:
            raise IllegalWordError(f"in the reference, {error}") from None
        if trial.missing:
            raise IllegalWordError(
                f"the reference is no solution: it has no {', '.join(trial.missing)}."
            )
        return replace(self, puzzle=replace(self.puzzle, reference=reference))

    def _problem(self) -> Problem:
        """The search problem for this board, over every word that the game accepts."""
        unlisted = (word for word in self.puzzle.reference or () if word not in self.words)
        extra = tuple(word for word in unlisted if not self.board._fault(word))
        return Problem(self.board, self.words, extra=extra)
