"""Bars, marks, links, enumerations and markup in the model."""

import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlace import InputError
from wordlace.crossword import Bar, Cell, Crossword, Grid
from wordlace.crossword.clue_list import clue_list
from wordlace.crossword.enumerations import enumeration_at_end, enumeration_of, letters_counted
from wordlace.crossword.formats.plain_text import sanitize
from wordlace.crossword.markup import MARKS, Run, format_markup, parse_markup

RING = ["cat", "o#e", "wen"]
TRICKY = st.text("a {}\\/*^~", max_size=8)


def test_bars_end_entries():
    grid = Grid(["abcd", "efgh", "ijkl"], bars=[(0, 1, "A"), (0, 0, "D"), (1, 3, "D")])
    assert Crossword(grid).entries == {
        "1A": "AB",
        "3A": "CD",
        "5A": "EFGH",
        "6A": "IJKL",
        "2D": "BFJ",
        "3D": "CGK",
        "4D": "DH",
        "5D": "EI",
    }


def test_marks_stay_only_where_they_mean_something():
    everywhere = [(r, c) for r in range(-1, 4) for c in range(-1, 4)]
    grid = Grid(
        ["a.", "#b"],
        bars=[(r, c, way) for r, c in everywhere for way in "AD"],
        shaded=everywhere,
        given=everywhere,
        alternatives={at: ["A", "Z", "Z"] for at in everywhere},
    )
    assert grid.bars == {Bar(0, 0, "A"), Bar(0, 1, "D")}
    assert grid.shaded == {(0, 0), (0, 1), (1, 1)}
    assert grid.given == {(0, 0), (1, 1)}
    assert grid.alternatives == {(0, 0): ("Z",), (1, 1): ("A", "Z")}
    assert {grid} == {pickle.loads(pickle.dumps(grid))}


def test_copies_keep_marks_and_given_letters():
    grid = Grid(RING, bars=[(0, 0, "A")], given=[(0, 0)], alternatives={(2, 2): ["T"]})
    assert grid.without_letters() == Grid(["c..", ".#.", "..."], bars=grid.bars, given=[(0, 0)])
    assert grid.with_cells({(0, 2): Cell(letters="B")}).alternatives == {(2, 2): ("T",)}
    assert not grid.with_cells({(2, 2): Cell(letters="B")}).alternatives


def test_hebrew_runs_from_the_right_even_once_blank():
    assert Grid("שמש").without_letters().right_to_left
    assert not Grid("cat").right_to_left


@pytest.mark.parametrize("marks", [{"bars": [(0, 0)]}, {"shaded": [0]}, {"alternatives": ["A"]}])
def test_malformed_marks(marks):
    with pytest.raises(TypeError):
        Grid(RING, **marks)


def test_linked_clues_are_listed_with_cross_references():
    clues = {"1A": "Long one", "1D": "Moo (3)"}
    puzzle = Crossword(RING, clues, links={"1A": ["3A", "2D"]}, enumerations={"1A": "3,6"})
    assert [(line.label, line.text(True)) for line in clue_list(puzzle)] == [
        ("1, 3, 2 Down", "Long one (3,6)"),
        ("3", "See 1"),
        ("1", "Moo (3)"),
        ("2", "See 1 Across"),
    ]
    with pytest.raises(InputError, match="twice"):
        Crossword(RING, links={"1A": ["1A"]})


def test_enumerations():
    assert [*map(enumeration_of, ["HOT WATER", "x-ray", " Rock 'n' roll - 2 "])] == [
        "3,5",
        "1-3",
        "4,1,4,1",
    ]
    assert enumeration_at_end("Go (3, 4-1)") == "3,4-1"
    assert enumeration_at_end("Film (1984)") == ""
    assert letters_counted("9, 2 words") == 9


def test_a_new_clue_loses_the_old_markup():
    puzzle = Crossword(RING).with_markup({"1A": "H{~2~}O, {/e.g./}", "3A": r"\{/x/\}"})
    assert puzzle.clues == {"1A": "H₂O, e.g.", "3A": "{/x/}"}
    assert list(puzzle.markup) == ["1A"]
    assert not replace(puzzle, clues={"1A": "Water"}).markup


def test_cleaning_text_keeps_its_styles():
    puzzle = Crossword(RING).with_markup({"1A": " a\0 {/b/} c "})
    assert sanitize(puzzle, []).markup == {"1A": "a {/b/} c"}


@given(st.lists(st.builds(Run, TRICKY, st.frozensets(st.sampled_from(list(MARKS)))), max_size=4))
def test_markup_round_trips(runs):
    def by_character(runs):
        return [(char, styles) for text, styles in runs for char in text]

    assert by_character(parse_markup(format_markup(runs))) == by_character(runs)


@given(TRICKY)
def test_any_text_is_markup(text):
    assert parse_markup(format_markup(parse_markup(text))) == parse_markup(text)


def test_a_mark_without_a_partner_is_text():
    assert parse_markup("{/a *} {*b*}") == [Run("{/a *} "), Run("b", frozenset({"bold"}))]
