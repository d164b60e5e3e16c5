"""Grids and crosswords as a notebook user builds, shows, writes and misuses them."""

import pickle
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from wordlace import InputError, WordList
from wordlace.crossword import (
    Cell,
    Crossword,
    Grid,
    Problem,
    fill,
    parse_crossword,
    read_crossword,
    render_crossword,
    suggest,
    write_crossword,
)

ROWS = ["CAT", "O#.", "W.{EN}"]
GRID = Grid(ROWS)
PUZZLE = Crossword(GRID, {"1A": "Pet", "1D": "Milk source"}, title="Farm")
PROBLEM = Problem.of(GRID)


def texts_in(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind("{*}text")]


@pytest.mark.parametrize(
    "rows",
    ["cat\no#.\nw.{en}\n", tuple(ROWS), [f"{row}\n" for row in ROWS], list(map(list, GRID.rows))],
)
def test_a_grid_is_the_same_from_text_strings_or_cells(rows):
    assert (Grid(rows), hash(Grid(rows))) == (GRID, hash(GRID))
    assert Crossword(rows) == Crossword(GRID)
    assert Problem.of(rows) == PROBLEM


def test_a_grid_goes_back_to_its_text():
    text = "É[AE]#\n*.{ONE}"
    assert str(Grid(text)) == text


def test_copies_and_pickles_are_equal():
    assert pickle.loads(pickle.dumps(PUZZLE)) == replace(PUZZLE) == PUZZLE
    assert replace(GRID, rows="AB") == Grid("..").with_cells(dict(Grid("AB").items()))


def test_reprs_are_short():
    assert repr(GRID) == "<Grid 3x3: CAT O#. W.{EN}>"
    assert repr(PUZZLE) == "<Crossword 'Farm': 3x3, 2 clues>"
    assert repr(Crossword("CAT", {"1A": "Pet"})) == "<Crossword: 3x1, 1 clue>"
    assert repr(Grid(["." * 100] * 100)).endswith(". and 95 more rows>")


def test_entries_spell_out_rebuses_and_show_empty_cells():
    assert PUZZLE.entries == {"1A": "CAT", "3A": "W.EN", "1D": "COW", "2D": "T.EN"}


def test_a_notebook_shows_numbers_letters_and_constraints():
    svg = Grid(["C[AE]", "*#"])._repr_svg_()
    assert (texts_in(svg), svg.count("#ddd")) == (["1", "C", "[AE]"], 1)
    assert PUZZLE._repr_svg_().encode() == render_crossword(PUZZLE, "svg")[0]


def test_an_svg_file_shows_constraints_as_open_cells():
    assert render_crossword("[AE]*", "svg")[0] == render_crossword("..", "svg")[0]


def test_a_notebook_keeps_text_as_text():
    text = "<b>&\0\ud800"
    grid = Grid([[Cell(letters=text), Cell(allowed=text)]])
    svg = Crossword(grid, {"1A": text}, text, text, text, text)._repr_svg_()
    assert (texts_in(svg).count("<b>&"), texts_in(grid._repr_svg_())) == (
        6,
        ["1", "<b>&", "[<b>&]"],
    )


def test_a_blank_svg_has_numbers_and_clues_but_no_letters():
    texts = set(texts_in(render_crossword(PUZZLE.without_letters(), "svg")[0]))
    assert texts == {"Farm", "1", "2", "3", "ACROSS", "DOWN", "Pet", "Milk source"}


@pytest.mark.parametrize("format", ["puz", "acrosslite", "ipuz", "xd", "jpz"])
def test_bytes_round_trip(format):
    data, warnings = render_crossword(PUZZLE, format)
    assert (parse_crossword(data), parse_crossword(bytearray(data))) == (PUZZLE, PUZZLE)
    assert warnings == ()


def test_bytes_keep_accents_on_request():
    assert str(parse_crossword("año".encode()).grid) == "ANO"
    assert str(parse_crossword("año".encode(), keep_accents=True).grid) == "AÑO"


@pytest.mark.parametrize("grid", [GRID, ROWS, str(GRID)])
def test_a_bare_grid_can_be_written(grid, tmp_path):
    assert write_crossword(grid, tmp_path / "a.puz") == ()
    assert read_crossword(tmp_path / "a.puz") == Crossword(GRID)


def test_a_clue_for_an_unknown_slot_gets_a_warning_when_given_and_when_written():
    with pytest.warns(UserWarning, match="a clue for '9D', but no such slot") as caught:
        puzzle = Crossword("CAT", {"1A": "Pet", "9D": "Stray"})
    assert (caught[0].filename, puzzle.clues["9D"]) == (__file__, "Stray")
    data, warnings = render_crossword(puzzle, "xd")
    assert warnings == ("clues for slots that do not exist were left out: '9D'",)
    assert parse_crossword(data).clues == {"1A": "Pet"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "at least one row"),
        ("", "there is no grid"),
        (["...", "...", ".."], "line 3: this row is 2 wide"),
        ([[Cell()], []], "all of one length"),
        ([[Cell("A")]], "'A' is not a kind of cell"),
    ],
)
def test_a_malformed_grid_is_explained(rows, message):
    with pytest.raises(InputError, match=message):
        Grid(rows)


WRONG_TYPES = [
    (lambda: Grid(15), "from this int"),
    (lambda: Grid(b"CAT"), "not the rows of a grid"),
    (lambda: Grid([["C", "A"]]), "cannot hold '.' as a cell"),
    (lambda: Grid([Cell(), Cell()]), "as a cell"),
    (lambda: Grid([[Cell(letters=7)]]), "must be strings"),
    (lambda: GRID[0], r"grid\[row, column\]"),
    (lambda: GRID.with_cells({(0, 0): "B"}), "cannot hold 'B'"),
    (lambda: GRID.with_cells({"1A": Cell()}), "must map each"),
    (lambda: GRID.with_cells([((0, 0), Cell())]), "must map each"),
    (lambda: Crossword(None), "from this NoneType"),
    (lambda: Crossword(GRID, ["Pet"]), "clues must map"),
    (lambda: Crossword(GRID, {1: "Pet"}), "clues must map"),
    (lambda: Crossword(GRID, {"1A": None}), "clues must map"),
    (lambda: Crossword(GRID, title=2024), "must be strings"),
    (lambda: render_crossword(PROBLEM, "puz"), "from this Problem"),
    (lambda: read_crossword(b"CAT"), "use parse_crossword"),
    (lambda: parse_crossword("a.puz"), "read_crossword for a path"),
    (lambda: Problem.of({"slots": [3]}), "from this dict"),
    (lambda: fill(WordList(["cat"])), "from this WordList"),
    (lambda: Problem.of(GRID, only=[1]), "name a slot"),
    (lambda: suggest(GRID, 1, WordList(["cat"])), "name a slot"),
    (lambda: PROBLEM.pin("1A", list("cat")), "not list"),
    (lambda: PROBLEM.with_rules(exclude=[None]), "not NoneType"),
    (lambda: PROBLEM.with_rules(max_shared=2.5), "must be an integer"),
]


@pytest.mark.parametrize(("call", "message"), WRONG_TYPES)
def test_a_wrong_type_is_explained_at_once(call, message):
    with pytest.raises(TypeError, match=message):
        call()
