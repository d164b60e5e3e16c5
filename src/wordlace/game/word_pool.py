"""The words from which reference solutions are drawn, indexed by first letter and letter mask."""

import functools
import math
import os
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from cachetools import LRUCache, cached

from wordlace.boxed.problem import Chain
from wordlace.files.text import read_text
from wordlace.words.loading import offensive_words
from wordlace.words.scores import FAMILIAR_SCORE
from wordlace.words.sources import BUNDLED_FOLDER
from wordlace.words.wordlist import WordList, cache_key, is_bundled

_DOUBLE = re.compile(r"(.)\1")


class WordPool:
    """The playable words of a list. From the bundled list, only familiar and inoffensive ones."""

    def __init__(self, words: WordList, doubles: bool, min_length: int) -> None:
        usable: Iterable[str] = words
        if is_bundled(words):
            offensive, distasteful = offensive_words(), _distasteful_pattern().fullmatch
            familiar = words.at_least(FAMILIAR_SCORE)
            usable = (w for w in familiar if w not in offensive and not distasteful(w))
        self.words = [w for w in usable if len(w) >= min_length and (doubles or not has_double(w))]
        self._bits: dict[str, int] = defaultdict(lambda: 1 << len(self._bits))
        self._by_first: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._by_letter_count: dict[int, list[str]] = defaultdict(list)
        for word in sorted(self.words, key=len):
            mask = self._mask(word)
            self._by_first[word[0]].append((word, mask))
            self._by_letter_count[mask.bit_count()].append(word)

    def with_letter_count(self, count: int) -> list[str]:
        """The words that have this many different letters."""
        return self._by_letter_count.get(count, [])

    def rarity(self, word: str) -> float:
        """The sum of the inverse frequencies of the word's different letters."""
        return sum(1 / self._letter_counts[letter] for letter in set(word))

    @functools.cached_property
    def _letter_counts(self) -> Counter[str]:
        return Counter("".join(self.words))

    def companions(self, chain: Chain, letter_count: int) -> list[str]:
        """The next words that bring the chain to `letter_count` letters, by length, then A to Z."""
        used = self._mask("".join(chain))
        return [
            word
            for word, mask in self._by_first.get(chain[-1][-1], ())
            if (used | mask).bit_count() == letter_count and word != chain[-1]
        ]

    def _mask(self, letters: str) -> int:
        return sum(map(self._bits.__getitem__, set(letters)))


@cached(LRUCache(maxsize=4), key=cache_key, lock=threading.Lock())
def word_pool(words: WordList, doubles: bool, min_length: int, /) -> WordPool:
    """A list's pool. It is cached, since building one takes as long as making a hundred boards."""
    return WordPool(words, doubles, min_length)


def outward_from(count: int, percentile: float) -> Iterator[int]:
    """Every index below `count`: t at the percentile, then t-1, t+1, t-2 and so on."""
    start = min(math.floor(count * percentile / 100), count - 1)
    for distance in range(count):
        yield from (i for i in sorted({start - distance, start + distance}) if 0 <= i < count)


def has_double(word: str) -> bool:
    return _DOUBLE.search(word) is not None


def _distasteful_pattern() -> re.Pattern[str]:
    lines = read_text(os.path.join(BUNDLED_FOLDER, "unfit.txt"), encoding="utf-8").split("\n")
    return re.compile("|".join(line for line in lines if line and not line.startswith("#")))
