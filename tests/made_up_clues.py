"""A seeded library and puzzle in a made-up language, large enough to measure accuracy on.

Each word has four topic words, and each of its clues has two of them and a filler. The puzzle's
words have neighbours that differ by a letter, so the crossings alone do not decide them.
"""

import random
from dataclasses import replace
from itertools import combinations

from wordlace.crossword import Cell, Crossword, Grid

PATTERN = ["....#....", "....#....", ".........", "...#...##", "#...#...#", "##...#..."]
PATTERN += [".........", "....#....", "....#...."]
CONSONANTS, VOWELS = "BDFGKLMNPRSTVZ", "AEIOU"


def made_up(rebuses=None, seed=0):
    """The puzzle, with `rebuses` by position, and a library that has none of its clues.

    A rebus such as "CAT/DOG" is read one way across and the other down.
    """
    rng, rebuses = random.Random(seed), rebuses or {}

    def word(length):
        first = rng.randrange(2)
        return "".join(rng.choice((CONSONANTS, VOWELS)[(first + i) % 2]) for i in range(length))

    grid = Grid(PATTERN)
    letters = {
        at: rng.choice((CONSONANTS, VOWELS)[sum(at) % 2]) for at, _ in grid.items()
    } | rebuses
    readings = {at: text.split("/") for at, text in letters.items() if not grid[at].is_wall}
    grid = replace(
        grid.with_cells({at: Cell(letters=each[0]) for at, each in readings.items()}),
        alternatives={at: each[1:] for at, each in readings.items()},
    )
    answers = {
        name: "".join(readings[at][0 if "A" in name else -1] for at in cells)
        for name, cells in grid.slots
    }
    neighbours = [
        answer[:at] + rng.choice(VOWELS if letter in VOWELS else CONSONANTS) + answer[at + 1 :]
        for answer in answers.values()
        for at, letter in enumerate(answer)
    ]
    words = sorted({*answers.values(), *neighbours, *(word(3 + i % 9) for i in range(400))})
    topics, fillers = [word(7).lower() for _ in range(300)], [word(6).lower() for _ in range(30)]
    clues = {
        each: [f"{a} {rng.choice(fillers)} {b}" for a, b in combinations(rng.sample(topics, 4), 2)]
        for each in words
    }
    table = "answer\tclue\n" + "".join(f"{w}\t{clue}\n" for w in words for clue in clues[w][1:5])
    return Crossword(grid, {name: clues[answer][0] for name, answer in answers.items()}), table
