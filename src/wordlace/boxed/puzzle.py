"""A puzzle: a board with its reference solution and, if from the Times, its accepted words."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from wordlace.boxed import codes
from wordlace.boxed.board import Board
from wordlace.errors import InputError
from wordlace.words.loading import whole_bundled_list
from wordlace.words.scores import OBSCURE_SCORE
from wordlace.words.spelling import MAX_WORD_LENGTH, parse_word
from wordlace.words.wordlist import WordList, compiled, from_normalized

# With more words, a code could exceed its maximum length.
_MAX_REFERENCE_WORDS = 64


@dataclass(frozen=True)
class Puzzle:
    """A board with an optional `reference` solution: the author's, or the Times' official answer.

    A Times puzzle also has its `accepted` words, `date` and `par`. The repr shows no words.
    Raises InputError if a word is malformed, or the reference has a letter off the board.
    """

    board: Board
    accepted: tuple[str, ...] = field(default=(), repr=False)
    reference: tuple[str, ...] | None = field(default=None, repr=False)
    date: datetime.date | None = None
    par: int | None = None

    def __post_init__(self) -> None:
        if self.accepted == () and self.reference is None:
            return
        object.__setattr__(self, "accepted", _normalize_all(self.accepted))
        object.__setattr__(self, "reference", _normalize_all(self.reference or ()) or None)
        if len(self.reference or ()) > _MAX_REFERENCE_WORDS:
            raise InputError(f"a reference has at most {_MAX_REFERENCE_WORDS} words.")
        if stray := set().union(*self.reference or ()) - set(self.board.letters):
            raise InputError(f"the reference has {min(stray)}, which is not on the board.")

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Return the puzzle that `code` encodes. Raises InputError if the code is invalid."""
        board, reference = codes.decode(code)
        return cls(board, reference=reference)

    @property
    def code(self) -> str:
        """A short shareable string that encodes the board, its rules and its reference."""
        return codes.encode(self.board, self.reference or ())

    def word_list(self) -> WordList:
        """Return all the accepted words as a WordList, with scores from the bundled list."""
        score = compiled(whole_bundled_list()).table.score
        scores = {word: score(word) or OBSCURE_SCORE for word in self.accepted}
        return from_normalized(scores, keep_accents=True)

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()


def words_for(board: object, default: Callable[[], WordList], min_score: int = 0) -> WordList:
    """Return a puzzle's accepted words that score `min_score` or more, or else `default()`."""
    if isinstance(board, Puzzle) and board.accepted:
        return board.word_list().at_least(min_score)
    return default()


def _normalize_all(words: tuple[str, ...]) -> tuple[str, ...]:
    joined = "".join(words)
    # Fast path: a Times puzzle has about a thousand words, which are already normalized.
    is_normalized = joined.isascii() and joined.isalpha() and joined.isupper() and all(words)
    if is_normalized and max(map(len, words)) <= MAX_WORD_LENGTH:
        return tuple(words)
    return tuple(parse_word(word, keep_accents=True) for word in words)
