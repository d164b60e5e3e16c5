"""Small random crosswords, and what brute force says of them."""

import random

from hypothesis import strategies as st

import fill_oracle as oracle
from wordlace import WordList
from wordlace.crossword import Problem

DAILY = """
....#.....#....
....#.....#....
....#.....#....
.......#.......
###...#....####
.....#....#....
....#....#.....
...#.......#...
.....#....#....
....#....#.....
####....#...###
.......#.......
....#.....#....
....#.....#....
....#.....#....
"""


@st.composite
def puzzles(draw):
    """A small grid with every kind of cell, a list over a few letters, and rules."""
    chance = random.Random(draw(st.integers(0, 2**32)))
    letters = chance.choice(["ABC", "ABCD", "ЖЯЁ"])
    kinds = [".", "#", "*", letters[0], letters[1], f"[{letters[1:]}]"]
    height, width = chance.choice([(1, 4), (2, 2), (2, 3), (3, 3), (3, 3), (3, 4)])
    rows = ["".join(chance.choices(kinds, [16, 3, 1, 1, 1, 1], k=width)) for _ in range(height)]
    scores = {}
    for length in (2, 3, 4):
        for _ in range(chance.choice([3, 8, 12, 14] if height > 2 else [3, 12, 150])):
            scores["".join(chance.choices(letters, k=length))] = chance.choice([10, 50, 90])
    rules = {
        "allow_repeats": chance.random() < 0.4,
        "max_shared": chance.choice([None, None, None, 1, 2]),
    }
    return "\n".join(rows), scores, rules


def posed(puzzle):
    text, scores, rules = puzzle
    return Problem.of(text).with_rules(**rules), WordList(scores)


def letters_of(found, text):
    in_a_slot = {at for slot in oracle.parse(text)[1] for at in slot}
    return {at: cell.letters for at, cell in found.grid.items() if cell.letters and at in in_a_slot}


def expected(puzzle):
    return oracle.fills(puzzle[0], puzzle[1], **puzzle[2])
