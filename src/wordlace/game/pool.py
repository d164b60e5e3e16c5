"""The words from which references are made."""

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
from wordlace.words.scores import FAMILIAR
from wordlace.words.sources import BUNDLED
from wordlace.words.wordlist import WordList, cache_key, is_bundled

_DOUBLE = re.compile(r"(.)\1")


class Pool:
    """Of the bundled list the familiar, inoffensive words, and of a user's list all of them.

    Only those that some board could play are kept.
    """

    def __init__(self, words: WordList, doubles: bool, min_length: int) -> None:
        taken: Iterable[str] = words
        if is_bundled(words):
            offensive, is_unfit = offensive_words(), _unfit_words().fullmatch
            taken = (w for w in words.at_least(FAMILIAR) if w not in offensive and not is_unfit(w))
        self.words = [w for w in taken if len(w) >= min_length and (doubles or not has_double(w))]
        self._bits: dict[str, int] = defaultdict(lambda: 1 << len(self._bits))
        self._by_first: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._by_size: dict[int, list[str]] = defaultdict(list)
        for word in sorted(self.words, key=len):
            mask = self._mask(word)
            self._by_first[word[0]].append((word, mask))
            self._by_size[mask.bit_count()].append(word)

    def with_letters(self, count: int) -> list[str]:
        """The words that have this many different letters."""
        return self._by_size.get(count, [])

    def rarity(self, word: str) -> float:
        """Higher for a word with letters that few others have."""
        return sum(1 / self._uses[letter] for letter in set(word))

    @functools.cached_property
    def _uses(self) -> Counter[str]:
        return Counter("".join(self.words))

    def companions(self, chain: Chain, letter_count: int) -> list[str]:
        """The words that can follow the chain and bring it to exactly so many letters.

        They come by length, and then alphabetically.
        """
        used = self._mask("".join(chain))
        return [
            word
            for word, mask in self._by_first.get(chain[-1][-1], ())
            if (used | mask).bit_count() == letter_count and word != chain[-1]
        ]

    def _mask(self, letters: str) -> int:
        return sum(map(self._bits.__getitem__, set(letters)))


@cached(LRUCache(maxsize=4), key=cache_key, lock=threading.Lock())
def pool_of(words: WordList, doubles: bool, min_length: int, /) -> Pool:
    """A list's pool. The last few are kept, since one takes a hundred times as long as a board."""
    return Pool(words, doubles, min_length)


def has_double(word: str) -> bool:
    """Whether a letter follows itself."""
    return _DOUBLE.search(word) is not None


def outward_from(count: int, percentile: float) -> Iterator[int]:
    """Every index below `count`: t at the percentile, then t-1, t+1, t-2 and so on."""
    start = min(math.floor(count * percentile / 100), count - 1)
    for distance in range(count):
        yield from (
            at for at in dict.fromkeys([start - distance, start + distance]) if 0 <= at < count
        )


def _unfit_words() -> re.Pattern[str]:
    lines = read_text(os.path.join(BUNDLED, "unfit.txt")).split("\n")
    return re.compile("|".join(line for line in lines if line and not line.startswith("#")))
