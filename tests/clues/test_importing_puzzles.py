"""Importing a puzzle's clues: links, cross-references, styles and dates."""

from dataclasses import replace

import pytest

from wordlace.crossword import Crossword, Grid, render_crossword
from wordlace.crossword.clues.ingest.puzzles import puzzle_records

GRID = Grid("CAT\nA#O\nBEE")


def imported(crossword, format):
    records = puzzle_records(render_crossword(crossword, format)[0], "f")
    return {record.answer: record.clue.removesuffix(" (3,3)") for record in records}


@pytest.mark.parametrize("format", ["puz", "acrosslite", "cfp", "ipuz", "xd", "jpz"])
def test_a_linked_clue_gets_its_whole_answer_and_no_markup(format):
    crossword = Crossword(GRID, links={"1A": ["2D"]})
    crossword = crossword.with_markup({"1A": "{/Paw/} part", "3A": "10{^2^} in a hive"})
    assert imported(crossword, format) == {"CATTOE": "Paw part", "BEE": "10² in a hive"}


@pytest.mark.parametrize(
    ("clues", "expected"),
    [
        ({"1A": "With 3-Across, pets", "3A": "See 1-Across"}, {"CATBEE": "pets"}),
        (
            {"3A": "With 2- and 1-Down, junk", "1D": "See 3-Across", "2D": "See 3 across."},
            {"BEETOECAB": "junk"},
        ),
        ({"1A": "Pet (3)", "3A": "See 1"}, {"CAT": "Pet (3)"}),
        ({"1A": "Pet", "3A": "See 1", "1D": "Taxi", "2D": "-"}, {"CAB": "Taxi"}),
        ({"1A": "See 9", "3A": "See 1 in a hive"}, {"BEE": "See 1 in a hive"}),
    ],
)
def test_cross_references_in_plain_text(clues, expected):
    assert imported(Crossword(GRID, clues), "puz") == expected


def test_an_entry_with_two_readings_is_left_out():
    grid = replace(GRID, alternatives={(0, 0): ("B",)})
    assert imported(Crossword(grid, {"1A": "Pet", "3A": "Drone"}), "xd") == {"BEE": "Drone"}


def test_the_puzzles_own_date_comes_first():
    crossword = Crossword(GRID, {"1A": "Pet"}, "July 4, 1976", date="2001-02-03")
    [record] = puzzle_records(render_crossword(crossword, "xd")[0], "f")
    assert record.date == "2001-02-03"
