"""Finds the roots of an English entry, to tell which entries an editor would call related.

A root is the Snowball stem of the entry, or of a word that it is made from. The bundled table has
those words for dictionary entries: EAT for ATE, PURE for IMPURE, LOCK and SET for LOCKSET. Any
other entry is taken for a phrase, and is segmented into familiar words by dynamic programming.
"""

import bisect
import functools
import gzip
import os
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

import Stemmer

from wordlace.files.reading import read_bytes
from wordlace.words.loading import whole_bundled_list
from wordlace.words.sources import BUNDLED_FOLDER
from wordlace.words.wordlist import compiled

# Two phrases may share these. They are also the only words of a phrase under three letters.
LITTLE_WORDS = frozenset(
    """A AM AN AND ARE AS AT BE BY DO FOR GO HE I IF IM IN IS IT ITS ME MY NO NOT OF OFF OH OK ON OR
    OUT SO THE TO TV UP US WE YOU""".split()  # noqa: SIM905
)
# A rarer word is likelier to be in a phrase by accident than by design.
_MIN_PART_SCORE = 45
# A name has no score in the English list, so as a part it gets this one, if it is long enough.
_NAME_SCORE, _MIN_NAME_LENGTH = 50, 4
# Each further word of a segmentation costs this, less the word's score.
_COST_PER_WORD = 150
_MAX_PART_LENGTH = 20


class Roots(NamedTuple):
    """Two entries are related if a major root of one is any root of the other."""

    major: list[str]
    minor: list[str]
    """The little words of a phrase. So EAT OUT is related to OUT, but not to FAR OUT."""


@functools.lru_cache(maxsize=2**17)
def roots(entry: str) -> Roots:
    """The roots of an upper-case entry."""
    parts = _listed_parts(entry)
    if parts is None:
        words = [] if _score(entry) else _segment(entry)
        inner = (_listed_parts(word) or () for word in words if word not in LITTLE_WORDS)
        parts = [*words, *(part for each in inner for part in each)]
    # Only an upper-case part can be little. The table's line `WAS be` makes BE a major root.
    major = [entry, *(part for part in parts if part not in LITTLE_WORDS)]
    stem = Stemmer.Stemmer("english", 0).stemWords  # One stemmer cannot serve two threads.
    minor = [part.lower() for part in parts if part in LITTLE_WORDS]
    return Roots(stem([word.lower() for word in major]), stem(minor))


def related_pairs(entries: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs of different entries that are related, in the order given."""
    by_root: dict[str, list[str]] = {}
    order = {entry: at for at, entry in enumerate(dict.fromkeys(entries))}
    for entry in order:
        for root in {*roots(entry).major, *roots(entry).minor}:
            by_root.setdefault(root, []).append(entry)
    pairs = {
        pair
        for root, family in by_root.items()
        for pair in combinations(family, 2)
        if any(root in roots(entry).major for entry in pair)
    }
    return sorted(pairs, key=lambda pair: (order[pair[0]], order[pair[1]]))


def _segment(entry: str) -> list[str]:
    """The likeliest split of a phrase into words, or nothing if there is none."""
    best: dict[int, tuple[int, list[str]]] = {0: (0, [])}
    for start in range(len(entry)):
        if start not in best:
            continue
        cost_so_far, words = best[start]
        for end in range(start + 1, min(len(entry), start + _MAX_PART_LENGTH) + 1):
            if score := _part_score(entry[start:end]):
                cost = cost_so_far + _COST_PER_WORD - score
                if end not in best or cost < best[end][0]:
                    best[end] = cost, [*words, entry[start:end]]
    return best.get(len(entry), (0, []))[1]


@functools.lru_cache(maxsize=2**17)
def _part_score(word: str) -> int:
    """A word's score as a part of a phrase, or 0 if it is none."""
    if word in LITTLE_WORDS:
        return 100
    if (score := _score(word)) >= _MIN_PART_SCORE and len(word) >= 3:
        return score
    is_name = len(word) >= _MIN_NAME_LENGTH and not score and _listed_parts(word) is not None
    return _NAME_SCORE if is_name else 0


def _score(word: str) -> int:
    return compiled(whole_bundled_list()).table.score(word) or 0


def _listed_parts(entry: str) -> list[str] | None:
    """The words that the table gives for an entry, or None if it has no line."""
    lines = _table()
    at = bisect.bisect_left(lines, entry)
    found, *parts = lines[at].split(" ") if at < len(lines) else [""]
    return parts if found == entry else None


@functools.cache
def _table() -> list[str]:
    """Sorted lines of an entry and its parts. Searching them is quicker than building a dict."""
    data = read_bytes(os.path.join(BUNDLED_FOLDER, "word-parts.txt.gz"))
    return gzip.decompress(data).decode("ascii").splitlines()
