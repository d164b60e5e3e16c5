"""The words from which reference solutions are drawn, indexed by first letter and letter mask."""

import functools
import math
import os
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator

from cachetools import LRUCache, cached

from wordlace.boxed.problem import Chain
from wordlace.boxed.search.pacing import CheckTime, no_time_limit, timed
from wordlace.files.text import read_text
from wordlace.words.loading import offensive_words
from wordlace.words.scores import FAMILIAR_SCORE
from wordlace.words.sources import BUNDLED_FOLDER
from wordlace.words.wordlist import WordList, cache_key, is_bundled

# From this score up, nearly everyone uses a word. It admits SWINDLE, but not ABEYANCE.
EVERYDAY_SCORE = 60

_DOUBLE = re.compile(r"(.)\1")


class WordPool:
    """Words in alphabetical order, with the indexes that a search for a reference needs."""

    def __init__(self, words: Iterable[str], check_time: CheckTime = no_time_limit) -> None:
        self.words = list(words)
        self._bits: dict[str, int] = defaultdict(lambda: 1 << len(self._bits))
        self._by_first: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._by_letter_count: dict[int, list[str]] = defaultdict(list)
        by_length = defaultdict(list)
        for word in timed(self.words, check_time):
            by_length[len(word)].append(word)
        shortest_first = (word for length in sorted(by_length) for word in by_length[length])
        for word in timed(shortest_first, check_time):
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


def word_pools(
    words: WordList, doubles: bool, min_length: int, check_time: CheckTime = no_time_limit
) -> Iterator[WordPool]:
    """A list's pools, best first. Each is built when it is first reached.

    A user's list has one, of all its playable words. The bundled list has one of everyday words,
    and a wider one of familiar words, for requests that the first cannot meet.
    """
    yield _pool(words, doubles, min_length, True, check_time)
    if is_bundled(words):
        yield _pool(words, doubles, min_length, False, check_time)


# Building a pool takes as long as making a hundred boards.
@cached(LRUCache(maxsize=8), key=lambda *given: cache_key(*given[:-1]), lock=threading.Lock())
def _pool(
    words: WordList, doubles: bool, min_length: int, everyday: bool, check_time: CheckTime, /
) -> WordPool:
    def usable(given: Iterable[str]) -> Iterator[str]:
        each = timed(given, check_time)
        return (w for w in each if len(w) >= min_length and (doubles or not has_double(w)))

    if not is_bundled(words):
        return WordPool(usable(words), check_time)
    scores = dict(timed(words.at_least(FAMILIAR_SCORE).items(), check_time))
    chosen = usable(scores)
    if everyday:
        chosen = (w for w in chosen if scores[w] >= EVERYDAY_SCORE and not _is_s_form(w, scores))
    return WordPool(filter(_is_fit, chosen), check_time)


def outward_from(count: int, percentile: float) -> Iterator[int]:
    """Every index below `count`: t at the percentile, then t-1, t+1, t-2 and so on."""
    start = min(math.floor(count * percentile / 100), count - 1)
    for distance in range(count):
        yield from (i for i in sorted({start - distance, start + distance}) if 0 <= i < count)


def has_double(word: str) -> bool:
    return _DOUBLE.search(word) is not None


def _is_s_form(word: str, bases: Container[str]) -> bool:
    """Whether the word is a regular plural, or a verb's form in -S."""
    if not word.endswith("S") or word.endswith("SS"):
        return False
    stems = word[:-1], word.removesuffix("ES"), word.removesuffix("IES") + "Y"
    return any(stem != word and stem in bases for stem in stems)


def _is_fit(word: str) -> bool:
    listed, pattern = _unfit()
    return word not in listed and not pattern.fullmatch(word)


@functools.cache
def _unfit() -> tuple[frozenset[str], re.Pattern[str]]:
    """The offensive words with the plain words of unfit.txt, and that file's patterns."""
    text = read_text(os.path.join(BUNDLED_FOLDER, "unfit.txt"), encoding="utf-8")
    items = re.sub("#.*", "", text).split()
    patterns = (item for item in items if not item.isalpha())
    return offensive_words().union(filter(str.isalpha, items)), re.compile("|".join(patterns))
