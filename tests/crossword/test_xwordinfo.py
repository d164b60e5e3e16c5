"""XWord Info's JSON, and the formats that are known but not read."""

import json

import pytest

from wordlace.crossword.formats.files import parse
from wordlace.crossword.grid import Grid
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError

PUZZLE = {
    "title": "Cats &amp; bees",
    "editor": "Ed",
    "date": "7/3/2001",
    "notepad": None,
    "size": {"cols": 3, "rows": 2},
    "grid": ["SC", "A", "T", "O", ".", "O"],
    "gridnums": [1, 0, 2, 0, 0, 0],
    "clues": {"across": ["1. <i>Shoo</i>"], "down": ["1. Glasgow's land: Abbr.", "2. Toward"]},
    "answers": {"across": ["SCAT"], "down": ["SCO", "TO"]},
}


def load(**fields):
    crossword, format, warnings = parse(json.dumps(PUZZLE | fields).encode())
    assert format == "xwordinfo"
    return crossword, " ".join(warnings)


def test_a_puzzle():
    clues = {"1D": "Glasgow's land: Abbr.", "2D": "Toward"}
    expected = Crossword("{SC}AT\nO#O", clues, "Cats & bees", editor="Ed", date="2001-07-03")
    assert load() == (expected.with_markup({"1A": "{/Shoo/}"}), "")


def test_circles_shading_bars_and_two_readings():
    circles = [0, 1, 0, 0, 0, 0]
    assert load(circles=circles)[0].grid[0, 1].circled
    crossword, _ = load(
        circles=circles, shadecircles="true", bbars=[0, 2], gridnums=None, grid=["C/B", *"ATO.O"]
    )
    assert crossword.grid == Grid(
        "CAT\nO#O", shaded=[(0, 1)], bars=[(0, 2, "D")], alternatives={(0, 0): ["B"]}
    )


def test_the_answers_fill_a_blank_grid_and_check_a_full_one():
    answers = {"across": ["CAT"], "down": ["CO", "TO"]}
    assert load(grid=list("    . "), answers=answers)[0].grid == Grid("CAT\nO#O")
    assert "differ from its grid were left out: 2, starting with 'CAT'" in load(answers=answers)[1]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"gridnums": [1, 2, 3, 0, 0, 0]}, "run through blocks"),
        ({"grid": ["A"]}, "not 2 rows of 3"),
        ({"grid": [1] * 6}, "not a list of strings"),
        ({"size": {"cols": 1000, "rows": 2}}, "1 to 100 columns"),
        ({"clues": {"across": ["Shoo"]}}, "has no number"),
    ],
)
def test_a_malformed_puzzle(fields, message):
    with pytest.raises(InputError, match=message):
        load(**fields)


OTHER_FORMATS = {
    "the Guardian's": '{"dimensions": {}, "entries": [{"direction": "across", "position": {}}]}',
    "PuzzleMe": '{"box": [], "placedWords": []}',
    "Princetonian": '[{"answer": "A", "clue": "a", "is_across": true}]',
    "Uclick's XML": '<crossword><AllAnswer v="AB"/></crossword>',
    "Rows Garden": "author: Me\nrows:\n  - - clue: Pet\n",
    "Exolve": "exolve-begin\n  exolve-width: 3\nexolve-end",
    "a PDF": "%PDF-1.4\0",
    "a list of slots": '{"slots": [3]}',
}


@pytest.mark.parametrize("name", OTHER_FORMATS)
def test_a_format_that_is_not_read_is_named(name):
    with pytest.raises(InputError, match=f"it is .*{name}"):
        parse(OTHER_FORMATS[name].encode())
