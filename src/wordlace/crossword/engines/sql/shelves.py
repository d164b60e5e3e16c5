"""The word list as tables: one for each length, with a column for each letter."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from wordlace.crossword.engines.task import Task
from wordlace.words.spelling import is_letter

Row = tuple[str | float, ...]

# Part of each table's name. Raise it when the columns or their meaning change.
_FORMAT = 1
# A word that scores this much more is e times as welcome.
_POINTS = 10
# How much it counts that common letters are easier to cross.
_COMMON_LETTERS = 0.5


@dataclass(frozen=True)
class Shelf:
    """The words of one length."""

    length: int
    scores: dict[str, int]

    @cached_property
    def stored_name(self) -> str:
        """A name for its table that follows from the contents, so that it is loaded only once."""
        text = " ".join([*self.scores, bytes(self.scores.values()).hex()])
        return f"wordlace{_FORMAT}_{self.length}_{hashlib.sha256(text.encode()).hexdigest()[:20]}"

    @property
    def columns(self) -> dict[str, str]:
        """Each column's type. `merit` is a logarithm: the higher, the sooner a word is tried."""
        letters = {f"c{place + 1}": "TEXT" for place in range(self.length)}
        return {"word": "TEXT", "merit": "DOUBLE PRECISION", **letters}

    def definition(self, name: str) -> str:
        """What follows CREATE TABLE."""
        return f"{name} ({', '.join(map(' '.join, self.columns.items()))})"

    def merits(self) -> list[tuple[str, float]]:
        """Each word with its merit, the best first."""
        uses = Counter("".join(self.scores))
        most = max(uses.values(), default=1)
        ease = {letter: _COMMON_LETTERS * math.log(n / most) for letter, n in uses.items()}
        merits = [
            (word, round(score / _POINTS + sum(map(ease.__getitem__, word)), 3))
            for word, score in self.scores.items()
        ]
        return sorted(merits, key=lambda pair: -pair[1])

    def rows(self) -> Iterator[Row]:
        """The table's rows."""
        return ((word, merit, *word) for word, merit in self.merits())


def shelves_for(task: Task) -> dict[int, Shelf]:
    """A shelf for each length of slot."""
    shelves = {length: Shelf(length, {}) for length in sorted(set(map(len, task.slots.values())))}
    for word, score in task.words.items():
        if shelf := shelves.get(len(word)):
            shelf.scores[word] = score
    return shelves


def literal(text: str) -> str:
    """Text as SQL. Whatever is no letter can match no word, and becomes a space."""
    return f"'{text if text.isalpha() else ''.join(c if is_letter(c) else ' ' for c in text)}'"


def literals(texts: Iterable[str]) -> str:
    """A list for IN."""
    return f"({', '.join(map(literal, texts))})"
