"""ipuz files as other programs write them."""

import json

import pytest

from wordlace.crossword.formats.files import parse
from wordlace.crossword.formats.text import format_grid
from wordlace.errors import InputError

ROWS = ["CAT", "A#O", "BEE"]
CLUES = {"1A": "Pet", "1D": "Taxi", "2D": "Digit", "3A": "Drone"}


def load(content):
    crossword, _, warnings = parse(content.encode() if isinstance(content, str) else content)
    return format_grid(crossword.grid), crossword, " ".join(warnings)


def ipuz(**fields):
    return json.dumps(
        {
            "kind": ["http://ipuz.org/crossword#1"],
            "dimensions": {"width": 3, "height": 3},
            "puzzle": [[1, 0, 2], [0, "#", 0], [3, 0, 0]],
            "solution": [list(row) for row in ROWS],
            "clues": {"Across": [[1, "Pet"], [3, "Drone"]], "Down": [[1, "Taxi"], [2, "Digit"]]},
        }
        | fields
    )


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeffipuz({ipuz()});\n",
        ipuz(block="%", empty=":").replace('"#"', '"%"').replace(" 0", ' ":"'),
        ipuz(puzzle=[["1", "0", {"cell": "2"}], [{}, {"cell": "#"}, "0"], ["3", 0, 0]]),
        ipuz(solution=[[{"value": "c"}, ["a"], "t"], ["A", None, "O"], list("BEE")]),
        ipuz(dimensions={"width": 3.0, "height": "3"}).replace("[1, 0,", "[1.0, 0.0,"),
        ipuz(saved=[list("DOG"), list("O#O"), list("DOG")]),
        ipuz(clues={"Across:Waagerecht": ["Pet", "Drone"], "Down": ["Taxi", "Digit"]}),
        ipuz().replace('[2, "Digit"]', '{"numbers": ["2", 3], "clue": "Digit"}'),
        ipuz().replace('[2, "Digit"]', '{"clue": "Digit", "cells": [[2, 0], [2, 1], [2, 2]]}'),
        ipuz().replace('[2, "Digit"]', '{"clue": "Digit", "cells": [[3, 1], [3, 2], [3, 3]]}'),
    ],
    ids=range(10),
)
def test_ipuz_dialects(text):
    rows, crossword, warnings = load(text)
    assert (rows, crossword.clues, warnings) == (ROWS, CLUES, "")


def test_ipuz_null_cells_named_styles_and_given_letters():
    puzzle = [[{"cell": 1, "style": "ring", "value": "C"}, 0, 2], [0, None, 0], [3, 0, 0]]
    text = ipuz(puzzle=puzzle, solution=None, styles={"ring": {"shapebg": "circle"}})
    rows, crossword, _ = load(text)
    assert rows == ["C..", ".#.", "..."]
    assert (crossword.grid[1, 1].kind, crossword.grid[0, 0].circled) == ("void", True)


def test_ipuz_html_and_numbering_of_its_own():
    clues = {"Across": [{"number": "B", "clue": "<i>R&amp;D</i> a<b R&copy", "enumeration": "3"}]}
    _, crossword, warnings = load(ipuz(puzzle=[[1, 0, 2], [0, "#", 0], ["B", 0, 0]], clues=clues))
    assert crossword.clues == {"3A": "R&D a<b R&copy (3)"}
    assert "italics" in warnings
    assert "renumbered" in warnings


REFUSED = {
    "it has bars": ipuz().replace("[3, 0,", '[3, {"style": {"barred": "T"}},'),
    "middle of a run": ipuz().replace("[3, 0,", "[0, 3,"),
    "another kind": ipuz(kind=["http://ipuz.org/sudoku#1"]),
    "headed 'Diagonal'": ipuz(clues={"Diagonal": [[1, "Slant"]]}),
    "read differently": ipuz().replace('"C"', '{"Across": "C", "Down": "D"}'),
    "not 3 rows of 3": ipuz(puzzle=[[0]]),
    "1 to 100 columns": ipuz(dimensions={"width": 10**6, "height": 10**6}),
    "line 2: this is not valid JSON": '{"a":\n}',
    "not an ipuz": '{"a":' + "[" * 100_000,
}


@pytest.mark.parametrize("message", REFUSED)
def test_unsupported_and_malformed_files_are_refused(message):
    with pytest.raises(InputError, match=message):
        load(REFUSED[message])
