"""ipuz files as other programs write them."""

import json
from pathlib import Path

import pytest

from wordlace.crossword.formats.files import parse, render_crossword
from wordlace.crossword.formats.text import format_grid
from wordlace.crossword.grid import Grid
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError

CASES = Path(__file__).parent / "cases"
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
        ipuz().replace('"C"', '{"Across": "C", "Down": "C"}'),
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
    assert crossword.grid.given == {(0, 0)}


def test_ipuz_html_and_numbering_of_its_own():
    clues = {"Across": [{"number": "B", "clue": "<i>R&amp;D</i> a<b R&copy", "enumeration": "3"}]}
    _, crossword, warnings = load(ipuz(puzzle=[[1, 0, 2], [0, "#", 0], ["B", 0, 0]], clues=clues))
    assert crossword.markup == {"3A": "{/R&D/} a<b R&copy"}
    assert (crossword.enumerations, crossword.show_enumerations) == ({"3A": "3"}, True)
    assert "renumbered" in warnings


def case(name):
    return load((CASES / f"{name}.ipuz").read_bytes())


def test_crossword_compilers_cells_hold_a_value_and_a_label():
    assert case("value-cells")[::2] == (["HI"], "")


def test_labels_in_the_solution_are_not_letters():
    assert case("numbers-in-solution")[::2] == (["..."], "")
    partly_filled = [[{"value": "C", "cell": 1}, 0, 2], [0, "#", 0], [{"cell": 3}, 0, 0]]
    assert load(ipuz(solution=partly_filled))[0] == ["C..", ".#.", "..."]


def test_a_crossword_of_digits_keeps_those_that_equal_their_labels():
    rows, _, _ = load(ipuz(solution=[[1, 7, 2], [4, "#", 4], [5, 6, 7]]))
    assert rows[0] == "{1}{7}{2}"


def test_a_diagramless_takes_its_blocks_from_the_solution():
    rows, crossword, warnings = case("diagramless")
    assert rows == ["#HI", "#AT"]
    assert crossword.clues == {"1A": "Hello", "3A": "Near", "1D": "Laugh", "2D": "That"}
    assert warnings.endswith("it is a diagramless, and was read with its blocks showing")


def test_exolves_link():
    _, crossword, warnings = case("linked")
    assert (crossword.links, warnings) == ({"1A": ("3A",)}, "")
    assert (crossword.clues["1A"], "3A" in crossword.clues) == ("Pet, then cyst (3,3)", False)


def test_crossword_compilers_link():
    _, crossword, warnings = case("continued")
    assert (crossword.links, crossword.enumerations) == ({"1D": ("2A",)}, {"1D": "3,2"})
    assert (crossword.clues, warnings) == ({"1D": "Cold former partner"}, "")


BOTH = [[1, 3], [2, 3], [3, 3], [1, 1], [1, 2], [1, 3]]


@pytest.mark.parametrize(
    ("link", "others", "slot"),
    [
        ({"number": "3/1D"}, [], "1D"),
        ({"number": "3 & 1-Down"}, [], "1D"),
        ({"numbers": [3, "1\u00a0Down"]}, [], "1D"),
        ({"number": "3 and 1"}, [], "1A"),
        ({"numbers": [3, "1"]}, [[1, "Pet"]], "1D"),
        ({"number": ["3", "1"], "label": "3, 1d"}, [], "1D"),
        ({"number": 3, "continued": [{"direction": "Down", "number": 1}]}, [], "1D"),
        ({"number": 3, "cells": BOTH}, [{"number": 1, "cells": BOTH, "clue": "See 3"}], "1D"),
    ],
)
def test_the_direction_of_a_linked_entry(link, others, slot):
    _, crossword, warnings = load(ipuz(clues={"Across": [*others, {**link, "clue": "Both"}]}))
    assert (crossword.links, crossword.clues["3A"]) == ({"3A": (slot,)}, "Both")
    assert slot not in crossword.clues
    assert "left out" not in warnings


def test_a_link_to_no_entry_gets_a_warning():
    _, crossword, warnings = load(ipuz(clues={"Across": [["1, 9", "Pet"]]}))
    assert (crossword.clues, crossword.links) == ({"1A": "Pet"}, {})
    assert "links to entries" in warnings


def test_markup_stays_and_plain_formats_get_raised_digits():
    _, crossword, warnings = case("markup")
    assert crossword.markup == {
        "1A": "{/Pet/}",
        "4A": "Fe{~2~}O{~3~}, for one",
        "2D": "10{^2^} square metres",
    }
    assert (crossword.clues["2D"], warnings) == ("10² square metres", "")


def test_a_given_letter_stays_given():
    _, crossword, warnings = case("given")
    assert (format_grid(crossword.grid.without_letters()), warnings) == (["C..", "...", "..."], "")


def test_bars_end_entries():
    _, crossword, warnings = case("barred")
    assert (crossword.grid.bars, warnings) == ({(0, 1, "D"), (1, 0, "A")}, "")
    assert (crossword.entries["3A"], crossword.entries["3D"]) == ("..", "..")


@pytest.mark.parametrize(
    ("style", "warning"),
    [({"highlight": True}, ""), ({"color": "C0C0C0"}, ""), ({"color": "FF0000"}, "coloured")],
)
def test_shading_is_not_a_circle(style, warning):
    puzzle = [[{"cell": 1, "style": style}, 0, 2], [0, "#", 0], [3, 0, 0]]
    _, crossword, warnings = load(ipuz(puzzle=puzzle))
    assert (crossword.grid.shaded, crossword.grid[0, 0].circled) == ({(0, 0)}, False)
    assert (warning in warnings, bool(warnings)) == (True, bool(warning))


def test_further_credits_answers_and_an_empty_list_of_crossword_compilers():
    text = ipuz(editor="E", publisher="P", date="02/03/2001", clues={"Down": "]"})
    _, crossword, warnings = load(text.replace('"C"', '["C", "ph"]'))
    assert (crossword.editor, crossword.publisher, crossword.date) == ("E", "P", "2001-02-03")
    assert (crossword.grid.alternatives, warnings) == ({(0, 0): ("PH",)}, "")


def test_a_grid_that_is_numbered_from_the_right_is_mirrored():
    crossword = Crossword(Grid(["אבג", "ד##"], bars=[(0, 1, "A")]), {"1A": "א", "1D": "ב"})
    data, _ = render_crossword(crossword, "ipuz")
    assert json.loads(data)["solution"] == [["ג", "ב", "א"], ["#", "#", "ד"]]
    assert json.loads(data)["puzzle"][0] == [{"cell": 0, "style": {"barred": "R"}}, 0, 1]
    assert load(data)[1:] == (crossword, "")


def test_hebrew_that_is_numbered_from_the_left_is_already_in_reading_order():
    rows, crossword, warnings = load(ipuz(solution=[list("אבג"), list("ד#ה"), list("וזח")]))
    assert (rows[0], crossword.clues, warnings) == ("אבג", CLUES, "")


def with_cells(*cells):
    return ipuz(clues={"Across": [{"clue": "Odd", "cells": cells}]})


REFUSED = {
    "it is a sudoku": ipuz(kind=["http://ipuz.org/sudoku#1"]),
    "it is a codeword": ipuz(kind=["http://ipuz.org/crossword#1", "http://a.example/coded#1"]),
    "clues in its cells": ipuz(clueplacement="blocks"),
    "JSON, but not an ipuz": '{"name": "x"}',
    "run diagonally": with_cells([1, 2], [2, 3]),
    "run through blocks": with_cells([1, 2], [2, 2], [3, 2]),
    "run backwards": with_cells([1, 3], [1, 2], [1, 1]),
    "stop in the middle": with_cells([1, 1], [2, 1]),
    "bend": with_cells([2, 1], [3, 1], [3, 2]),
    "skip cells": ipuz(words=[[{"cells": [[1, 1], [3, 1]]}]]),
    "more than 20,000 clues": ipuz(clues={"Down": [""] * 20_001}),
    "more than 50,000 HTML tags": ipuz(title="<i>" * 50_001),
    "leave the grid": with_cells([8, 1], [9, 1]),
    "middle of a run": ipuz().replace("[3, 0,", "[0, 3,"),
    "another kind": ipuz(kind=["http://ipuz.org/block#1"]),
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
