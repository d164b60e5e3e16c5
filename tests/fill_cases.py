"""Small random crosswords, and what brute force says of them."""

import random

from hypothesis import strategies as st

import fill_oracle as oracle
from wordlace import WordList
from wordlace.crossword import Problem
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.portfolio import find_fill
from wordlace.crossword.engines.task import Task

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
    rng = random.Random(draw(st.integers(0, 2**32)))
    letters = rng.choice(["ABC", "ABCD", "ЖЯЁ"])
    kinds = [".", "#", "*", letters[0], letters[1], f"[{letters[1:]}]"]
    height, width = rng.choice([(1, 4), (2, 2), (2, 3), (3, 3), (3, 3), (3, 4)])
    rows = ["".join(rng.choices(kinds, [16, 3, 1, 1, 1, 1], k=width)) for _ in range(height)]
    scores = {}
    for length in (2, 3, 4):
        for _ in range(rng.choice([3, 8, 12, 14] if height > 2 else [3, 12, 150])):
            scores["".join(rng.choices(letters, k=length))] = rng.choice([10, 50, 90])
    rules = {
        "allow_repeats": rng.random() < 0.4,
        "max_shared": rng.choice([None, None, None, 1, 2]),
    }
    return "\n".join(rows), scores, rules


def problem_and_words(puzzle):
    text, scores, rules = puzzle
    return Problem.of(text).with_rules(**rules), WordList(scores)


def is_unfillable(problem, words, slots):
    """Whether the native engine proves that just these slots have no fill."""
    return find_fill(Model(Task.of(problem, words), slots), 10).is_unfillable


def letters_of(found, text):
    in_a_slot = {at for slot in oracle.parse(text)[1] for at in slot}
    return {at: cell.letters for at, cell in found.grid.items() if cell.letters and at in in_a_slot}


def expected(puzzle):
    return oracle.fills(puzzle[0], puzzle[1], **puzzle[2])
