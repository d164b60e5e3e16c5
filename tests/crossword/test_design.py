"""Symmetry, the starter patterns, and the checks for flaws."""

from itertools import product

import pytest

from wordlace.crossword import Cell
from wordlace.crossword.checking.flaws import find_flaws
from wordlace.crossword.designing.limits import max_words
from wordlace.crossword.designing.patterns import PATTERNS
from wordlace.crossword.designing.symmetry import SYMMETRIES, partner
from wordlace.crossword.formats.text import parse_grid


def grid(*rows):
    return parse_grid("\n".join(rows))


def symmetries_of(grid):
    """The symmetries of the grid's blocks and voids, ignoring letters. "none" is always last."""
    walls = {at for at, cell in grid.items() if cell.is_wall}
    return [
        symmetry
        for symmetry in SYMMETRIES
        if all(partner(at, grid.height, grid.width, symmetry) in walls for at in walls)
    ]


def test_partners_in_a_grid_that_is_not_square():
    found = {symmetry: partner((0, 1), 3, 5, symmetry) for symmetry in SYMMETRIES}
    assert found == {"turn": (2, 3), "mirror": (0, 3), "flip": (2, 1), "none": (0, 1)}


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_partners_are_mutual_and_inside_the_grid(symmetry):
    for size in product(range(1, 5), repeat=2):
        cells = set(product(*map(range, size)))
        for cell in cells:
            other = partner(cell, *size, symmetry)
            assert other in cells
            assert partner(other, *size, symmetry) == cell


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["#...", "...#"], ["turn", "none"]),
        (["#..#", "...."], ["mirror", "none"]),
        (["#...", "#..."], ["flip", "none"]),
        (["#...", "...."], ["none"]),
        (["AB.", ".#.", "..."], ["turn", "mirror", "flip", "none"]),
    ],
)
def test_the_symmetries_of_a_grid(rows, expected):
    assert symmetries_of(grid(*rows)) == expected


def test_a_void_pairs_with_a_block():
    assert "turn" in symmetries_of(grid("#..", "...").with_cells({(1, 2): Cell("void")}))


@pytest.mark.parametrize("name", PATTERNS)
def test_starter_patterns_are_symmetric_and_flawless(name):
    assert "turn" in symmetries_of(grid(*PATTERNS[name]))
    assert find_flaws(grid(*PATTERNS[name])) == []


@pytest.mark.parametrize("name", PATTERNS)
def test_starter_patterns_keep_to_the_usual_limit_on_words(name):
    pattern = grid(*PATTERNS[name])
    assert len(pattern.slots) <= max_words(pattern.height, pattern.width, name == "Themeless")


@pytest.mark.parametrize(
    ("rows", "kind", "cells"),
    [
        (["...", "...", "..#"], "two-letter", [(0, 2), (1, 2), (2, 0), (2, 1)]),
        (["...", ".#.", "..."], "unchecked", [(0, 1), (1, 0), (1, 2), (2, 1)]),
        (["...#...."] * 3, "disconnected", list(product(range(3), range(3)))),
        (["CAT", "A..", "T.."], "repeated", [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)]),
    ],
)
def test_each_kind_of_flaw_alone(rows, kind, cells):
    assert [(flaw.kind, flaw.cells) for flaw in find_flaws(grid(*rows))] == [(kind, cells)]
