"""The daily boards before 2027: a random word and its companion, seeded with the date.

Links and streaks rest on these boards, so nothing here may change: not the words, which are a
frozen copy, nor the order in which this module and `lay_out` draw random numbers.
"""

import datetime
import functools
import os
from itertools import islice

from wordlace.boxed.board import Board
from wordlace.boxed.puzzle import Puzzle
from wordlace.files.text import read_text
from wordlace.game.layout import lay_out
from wordlace.game.rng import RandomGenerator
from wordlace.game.shape import CLASSIC
from wordlace.game.word_pool import has_double, outward_from

_WORDS_FILE = os.path.join(os.path.dirname(__file__), "data", "early-daily-words.txt.gz")
_LETTERS, _PERCENTILE, _ATTEMPTS = 12, 25, 25


def early_daily(day: datetime.date, doubles: bool) -> Puzzle:
    """The puzzle that `day` seeds."""
    rng = RandomGenerator(f"wordlace daily {day} {'doubles' if doubles else 'classic'}")
    words = _words(doubles)
    while True:
        first = rng.choice(words)
        companions = _companions(first, words)
        for index in islice(outward_from(len(companions), _PERCENTILE), _ATTEMPTS):
            reference = first, companions[index]
            # The first layout only shows that there is one. The board is the second.
            if lay_out(reference, CLASSIC, rng) and (sides := lay_out(reference, CLASSIC, rng)):
                return Puzzle(Board(sides, doubles), reference=reference, date=day)


@functools.cache
def _words(doubles: bool) -> list[str]:
    words = read_text(_WORDS_FILE, encoding="utf-8").split()
    return words if doubles else [word for word in words if not has_double(word)]


def _companions(first: str, words: list[str]) -> list[str]:
    letters, link = set(first), first[-1]
    if len(letters) >= _LETTERS:
        return []
    linked = (word for word in words if word[0] == link)
    return sorted((word for word in linked if len(letters.union(word)) == _LETTERS), key=len)
