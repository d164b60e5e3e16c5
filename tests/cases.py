"""Random boards with made-up word lists, most of whose words can be played."""

import random
import string

from hypothesis import strategies as st

import wordlace
from oracle import Case

# Latin, Cyrillic, and a mixture whose letters share classes in the word table.
ALPHABETS = [
    string.ascii_uppercase,
    "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩ",
    "ABCDEFБВГДЕЖあいうえおか山川𐐀𐐁𐐂𐐃𐐄𐐅",
]


def random_case(rng, size, word_count, longest=5):
    alphabet = rng.sample(rng.choice(ALPHABETS), min(size + 1, 26))
    letters = alphabet[:size]
    cuts = sorted(rng.sample(range(1, size), rng.randint(1, size - 1)))
    sides = tuple("".join(letters[a:b]) for a, b in zip([0, *cuts], [*cuts, size], strict=True))
    side_of = {letter: side for side in sides for letter in side}
    levels = rng.choice([[50], [20, 80], [0, 10, 35, 60, 100]])
    scores = {}
    for _ in range(word_count):
        word = rng.choice(letters)
        for _ in range(rng.randint(0, longest - 1) or rng.randint(0, 2)):
            legal = [letter for letter in letters if letter not in side_of.get(word[-1], "")]
            word += rng.choice(rng.choices([legal, alphabet, word[-1]], [30, 1, 2])[0])
        scores[word] = rng.choice(levels)
    return Case(sides, scores, rng.random() < 0.4, rng.choice([1, 2, 3, 3]))


@st.composite
def cases(draw, max_size=7, max_words=30):
    rng = random.Random(draw(st.integers(0, 2**32)))
    return random_case(rng, rng.randint(2, max_size), rng.randint(0, max_words))


def board_and_words(case):
    """The board and the word list of a case."""
    board = wordlace.Board(case.sides, case.doubles, case.min_length)
    return board, wordlace.WordList(case.scores)
