"""The answers that are considered for every clue: the library's, its clues' words, and a list's."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from wordlace.crossword.clues.arrays import (
    Floats,
    Ints,
    Numbering,
    find_sorted,
    pack_names,
    unpack_names,
)
from wordlace.crossword.clues.corpus import Corpus
from wordlace.crossword.clues.text import stem
from wordlace.timing import check_cancelled
from wordlace.words.spelling import MAX_WORD_LENGTH
from wordlace.words.wordlist import WordList


@dataclass(frozen=True)
class Vocabulary:
    """Words are numbered by length, and then in alphabetical order."""

    letters: Ints
    """All the words end to end, in ASCII."""
    starts: Ints
    """The number of the first word of each length."""
    uses: Floats
    recent_uses: Floats
    mentions: Floats
    scores: Floats
    """In the word list, or 0."""
    stems: Ints
    stem_names: Ints
    """Packed. Those of the clues' words come first."""

    @classmethod
    def of(cls, corpus: Corpus, listed: WordList) -> Self:
        """Gather the words, and count them."""
        mentions, scores = corpus.mentions(), dict(listed.items())
        words = _candidates({*corpus.answers, *mentions, *scores})
        numbers = {word: number for number, word in enumerate(words)}
        answers = [numbers[answer] for answer in corpus.answers]
        names = Numbering()
        _number_stems(corpus.words, names)
        stems = _number_stems(words, names)
        return cls(
            letters=np.frombuffer("".join(words).encode(), np.uint8),
            starts=np.searchsorted(list(map(len, words)), np.arange(MAX_WORD_LENGTH + 2)),
            uses=np.bincount(answers, corpus.uses, len(words)).astype(np.float32),
            recent_uses=np.bincount(answers, corpus.recent_uses, len(words)).astype(np.float32),
            mentions=np.array([mentions[word] for word in words], np.float32),
            scores=np.array([scores.get(word, 0) for word in words], np.float32),
            stems=stems,
            stem_names=pack_names(names),
        )

    def __len__(self) -> int:
        return len(self.uses)

    @cached_property
    def stem_numbers(self) -> dict[str, int]:
        """By name."""
        return {name: number for number, name in enumerate(unpack_names(self.stem_names))}

    def span(self, length: int) -> slice:
        """The numbers of the words of one length."""
        return slice(int(self.starts[length]), int(self.starts[length + 1]))

    def spelled(self, length: int) -> Ints:
        """The words of one length as a matrix, with 0 for A."""
        return self._ascii(length) - np.uint8(ord("A"))

    def words(self, length: int) -> list[str]:
        """The words of one length."""
        check_cancelled()
        text = self._ascii(length).tobytes().decode()
        return [text[at : at + length] for at in range(0, len(text), length)]

    def find(self, spelled: Ints) -> Ints:
        """Each row's place among the words of its length, or -1."""
        length = spelled.shape[1]
        known = self._ascii(length).view(f"S{length}").ravel()
        wanted = np.ascontiguousarray(spelled + ord("A"), np.uint8).view(f"S{length}").ravel()
        return find_sorted(known, wanted)

    def numbers(self) -> dict[str, int]:
        """Every word's number. This is large, and only for building the models."""
        words = (word for length in range(1, MAX_WORD_LENGTH + 1) for word in self.words(length))
        return {word: number for number, word in enumerate(words)}

    def _ascii(self, length: int) -> Ints:
        span = self.span(length)
        count, start = span.stop - span.start, self._offsets[length]
        return self.letters[start : start + count * length].reshape(count, length)

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *np.cumsum(np.diff(self.starts) * np.arange(MAX_WORD_LENGTH + 1)).tolist()]


def _candidates(words: Iterable[str]) -> list[str]:
    """Those that can be answers, in order. Ctrl-C would have to wait for one sort of them all."""
    by_length: list[list[str]] = [[] for _ in range(MAX_WORD_LENGTH + 1)]
    for word in words:
        if word.isascii() and word.isalpha() and len(word) <= MAX_WORD_LENGTH:
            by_length[len(word)].append(word)
    for alike in by_length:
        check_cancelled()
        alike.sort()
    return [word for alike in by_length for word in alike]


def _number_stems(words: Iterable[str], names: Numbering) -> Ints:
    numbers = []
    for word in words:
        check_cancelled()
        numbers.append(names[stem(word)])
    return np.array(numbers, np.int32)
