"""Tokenizes and counts a library's clues, to make the training data for the models."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, groupby, repeat
from typing import Self

import numpy as np

from wordlace.crossword.clues.ingest.records import Use
from wordlace.crossword.clues.model.arrays import Floats, IdMap, Ints
from wordlace.crossword.clues.model.tokens import surface_tags, tokenize
from wordlace.timing import check_cancelled

# Names and slang go out of date, so a use's weight in `recent_uses` is exp(-age / _DECAY_YEARS).
_DECAY_YEARS = 8


@dataclass(frozen=True)
class Ragged:
    """A ragged array: its rows end to end in `values`, and the row of each value in `rows`."""

    values: Ints
    rows: Ints

    def bigrams(self) -> tuple[Ints, Ints]:
        """The first and the second of each two adjacent values in a row."""
        same_row = self.rows[:-1] == self.rows[1:]
        return self.values[:-1][same_row], self.values[1:][same_row]


@dataclass(frozen=True)
class Corpus:
    """The library, with a row for each distinct (answer, clue) pair."""

    answers: list[str]
    uses: Floats
    recent_uses: Floats
    words: list[str]
    text: Ragged
    """Each clue's tokens, as indices into `words`."""
    tag_names: list[str]
    tags: Ragged

    @classmethod
    def of(cls, uses: Iterable[Use], definitions: Iterable[tuple[str, str]] = ()) -> Self:
        """Read uses that are sorted by answer and clue, and then pairs that have had no use."""
        word_ids, tag_ids = IdMap(), IdMap()
        text, tags, dates = _RaggedBuilder(), _RaggedBuilder(), _RaggedBuilder()
        answers: list[str] = []
        unused: Iterable[tuple[tuple[str, str], Iterable[Use]]] = zip(definitions, repeat(()))
        for (answer, clue), group in chain(groupby(uses, lambda use: use[:2]), unused):
            check_cancelled()
            # Equal answers share one string, to save memory.
            answers.append(answers[-1] if answers and answers[-1] == answer else answer)
            tokens = tokenize(clue)
            text.add(map(word_ids.__getitem__, tokens))
            tags.add(map(tag_ids.__getitem__, surface_tags(clue, tokens)))
            dates.add(use[2] for use in group)
        years = dates.build()
        dated = years.values[years.values > 0]  # A few late puzzles must not age all the others.
        now = np.quantile(dated, 0.99, method="higher") if len(dated) else 0
        age = np.where(years.values > 0, (now - years.values).clip(0), _DECAY_YEARS)
        recency = np.exp(-age / _DECAY_YEARS)
        return cls(
            answers=answers,
            uses=np.bincount(years.rows, minlength=len(answers)).astype(np.float32),
            recent_uses=np.bincount(years.rows, recency, len(answers)).astype(np.float32),
            words=list(word_ids),
            text=text.build(),
            tag_names=list(tag_ids),
            tags=tags.build(),
        )


class _RaggedBuilder:
    def __init__(self) -> None:
        self._values, self._ends = array("i"), array("i")

    def add(self, row: Iterable[int]) -> None:
        self._values.extend(row)
        self._ends.append(len(self._values))

    def build(self) -> Ragged:
        lengths = np.diff(self._ends, prepend=0).astype(np.int32)
        rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        return Ragged(np.array(self._values, np.int32), rows)
