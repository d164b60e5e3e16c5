"""What a designer is asked for, in the form that every style takes."""

from dataclasses import dataclass
from typing import Literal, get_args

from wordlace.crossword.designing.symmetry import Symmetry
from wordlace.crossword.grid import Grid
from wordlace.words.wordlist import WordList

Style = Literal["american", "british", "freeform"]
STYLES: tuple[Style, ...] = get_args(Style)


@dataclass(frozen=True, kw_only=True)
class Request:
    """The checked arguments of `design`. A None leaves the choice to the style."""

    entries: tuple[str, ...]
    """Distinct, in the user's order, and spelled as in the word list."""
    words: WordList
    size: tuple[int, int] | None
    """The height and the width."""
    grid: Grid | None
    """A partly drawn grid to start from."""
    symmetry: Symmetry
    max_words: int | None
    max_blocks: int | None
    seed: int
    threads: int


class ImpossibleError(Exception):
    """A proof that no design meets a request.

    Its message says why, and what would help. Like the reason of a fill, it has no last full stop.
    """
