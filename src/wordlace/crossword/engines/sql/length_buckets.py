"""Divides the word list into length buckets: one table per length, with a column per letter."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from wordlace.crossword.engines.task import Task

# Part of each table's name. Raise it when the columns or their meaning change.
_FORMAT_VERSION = 1
# This many points of score multiply a word's weight by e.
_POINTS_PER_MERIT = 10
# The weight given to letter frequency, since common letters are easier to cross.
_FREQUENCY_WEIGHT = 0.5


@dataclass(frozen=True)
class LengthBucket:
    """The words of one length."""

    length: int
    scores: dict[str, int]

    @cached_property
    def stored_name(self) -> str:
        """A content-addressed table name, so that a database loads the words only once."""
        text = " ".join([*self.scores, bytes(self.scores.values()).hex()])
        digest = hashlib.sha256(text.encode()).hexdigest()
        return f"wordlace{_FORMAT_VERSION}_{self.length}_{digest[:20]}"

    def definition(self, name: str) -> str:
        """The text that follows CREATE TABLE."""
        letters = ", ".join(f"c{number} TEXT" for number in range(1, self.length + 1))
        return f"{name} (word TEXT, merit DOUBLE PRECISION, {letters})"

    def merits(self) -> list[tuple[str, float]]:
        """Each word with its merit, which is a log weight. The best come first."""
        counts = Counter("".join(self.scores))
        highest = max(counts.values(), default=1)
        bonus = {letter: _FREQUENCY_WEIGHT * math.log(n / highest) for letter, n in counts.items()}
        merits = [
            (word, round(score / _POINTS_PER_MERIT + sum(map(bonus.__getitem__, word)), 3))
            for word, score in self.scores.items()
        ]
        return sorted(merits, key=lambda pair: -pair[1])

    def rows(self) -> Iterator[tuple[str | float, ...]]:
        return ((word, merit, *word) for word, merit in self.merits())


def length_buckets(task: Task) -> dict[int, LengthBucket]:
    lengths = sorted(set(map(len, task.slots.values())))
    buckets = {length: LengthBucket(length, {}) for length in lengths}
    for word, score in task.words.items():
        if bucket := buckets.get(len(word)):
            bucket.scores[word] = score
    return buckets
