"""The .xd format in both of its dialects."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings

from crossword_cases import rich_crosswords
from wordlace.crossword.clue_list import clue_list
from wordlace.crossword.formats.files import parse, read, render_crossword
from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError

CASES = Path(__file__).with_name("cases")


def load(grid, clues="", headers="Title: T", more=""):
    text = f"## Metadata\n{headers}\n## Grid\n{grid}\n## Clues\n{clues}\n{more}"
    crossword, _, warnings = parse(text.encode())
    return crossword, " ".join(warnings)


def test_a_dot_is_a_block_if_the_answers_say_so():
    crossword, _, warnings = read(CASES / "dots.xd")
    assert (crossword.grid, warnings) == (Grid("HI#\nANT\n#KO"), ())
    assert (crossword.clues["5A"], crossword.clues["4D"]) == ("Win", "Toward")


@pytest.mark.parametrize("answer", ["HI.", "HI?", "HIT"])
def test_a_dot_is_an_empty_cell_if_the_answers_say_so(answer):
    crossword, warnings = load("HI.", f"A1. Strike ~ {answer}")
    assert (crossword.grid, warnings) == (Grid("HI."), "")


def test_a_dot_that_no_answer_explains():
    assert load("HI.\n?N?")[0].grid == Grid("HI#\n.N.")
    assert load("..\n..")[0].grid == Grid("..\n..")
    crossword, warnings = load("A.\n.#")
    assert crossword.grid == Grid("A.\n.#")
    assert "no answer shows" in warnings
    with pytest.raises(InputError, match=r"whether .* is a block or an empty cell"):
        load("HI.\nANT", "A1. Hello")


def test_what_the_first_release_wrote():
    text = (
        "Title:\nRebus: a=. 1=1/2\nSpecial: circle\n\n\nC.a\n.#1\n\n\n"
        "A1. Dog ~ PUP ~ C..\n\nD1. One\\two ~ C.\nD2.  ~ .1/2\n\n\n<!-- x -->\n## Grid\n"
    )
    grid = Grid("C..\n.#{1/2}").with_cells({(0, 2): Cell(circled=True)})
    expected = Crossword(grid, {"1A": "Dog ~ PUP", "1D": "One\ntwo"}, notes="<!-- x -->\n## Grid")
    assert parse(text.encode()) == (expected, "xd", ())


@pytest.mark.slow
def test_every_small_grid_of_the_first_release_keeps_its_empty_cells():
    """It wrote a line for every slot, with a dot in the answer for each empty cell."""
    for marks in map("".join, product("A.#", repeat=6)):
        expected = Crossword([marks[:3], marks[3:]])
        clues = [f"{name[-1]}{name[:-1]}.  ~ {text}" for name, text in expected.entries.items()]
        text = "\n".join(["Title: \n\n", marks[:3], marks[3:], "\n", *clues])
        assert parse(text.encode()).crossword == expected


def test_a_title_that_looks_like_a_placeholder_is_kept():
    crossword = Crossword("A.", title="N/A")
    assert parse(render_crossword(crossword, "xd")[0]).crossword == crossword


def test_design_and_markup():
    crossword, _, warnings = read(CASES / "design.xd")
    assert [cell.circled for _, cell in crossword.grid.items()] == [True, False]
    assert crossword.clues == {"1A": "H₂O see x"}
    assert crossword.markup == {"1A": "H{~2~}O see {*{/x/}*}"}
    assert "links" in warnings[0]


def test_a_design_with_no_wrapper_and_given_letters():
    design = (
        "## Design\nS, b {\n background: shaded;\n}\nb { bar-left: true; bar-top: true }\n"
        "P { background-image: url('a;}') }\n\nS.P\n..b\n## Start\n.B.\n..."
    )
    crossword, warnings = load("ABC\nDEF", "A1. x ~ ABC\nA3. y ~ DE", more=design)
    bars = [(1, 1, "A"), (0, 2, "D")]
    assert crossword.grid == Grid("ABC\nDEF", bars=bars, shaded=[(0, 0), (1, 2)], given=[(0, 1)])
    assert crossword.clues == {"1A": "x", "3A": "y"}
    assert "pictures" in warnings


def test_special_cells_may_be_shaded():
    assert load("aB", headers="Special: shaded")[0].grid == Grid("AB", shaded=[(0, 0)])


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("{@{*a*} b | href: http://x/@}!", "a b!"),
        ("{!Whale | src: w.png; width: 3!}", "Whale"),
        ("{!! w.png | Whale | 1 | 2 !}", "Whale"),
        ("{#red|#f00|#f66#} {=caps=} {_a_} {-b-}", "red caps a b"),
        (r"π {\~\} 3{\\}{\{/a/}\}", "π ~ 3\n{/a/}"),
        ("{/open {a} */}x*}", "open {a} *x*}"),
    ],
)
def test_spans(written, text):
    assert load("AB", f"A1. {written} ~ AB (2 letters)")[0].clues == {"1A": text}


def test_a_cell_with_two_readings():
    crossword, _, warnings = read(CASES / "quantum.xd")
    assert crossword.grid == Grid("AL{PH}A", alternatives={(0, 2): ["F"]})
    assert len(warnings) == 1
    assert "either answer" in warnings[0]


@pytest.mark.parametrize(
    ("grid", "headers", "answers"),
    [
        ("C1NE", "Rebus: 1=O 1=A", "CONE ~ CANE"),
        ("C1NE", "Rebus: 1=O 1=A", "CANE"),
        ("CONE", "", "CONE ~ CANE"),
        ("C*NE", "", "CONE\nA1 ^alt: CANE"),
    ],
)
def test_a_clue_with_two_answers(grid, headers, answers):
    expected = Crossword(Grid("CONE", alternatives={(0, 1): ["A"]}), {"1A": "Sugar ___"})
    assert load(grid, f"A1. Sugar ___ ~ {answers}", headers) == (expected, "")


def test_comments_credits_and_word_breaks():
    text = (
        "<!-- Draft -->\n## Metadata\n<!--\ntitle: Old\n-->\ntitle: 10{^2^}\neditor: Not set\n"
        "date: 2001-02-03\ndescription: Hard\nsplitcharacter: |\n"
        "## Grid\nHOTDOG\n## Clues\n<!-- A1. No ~ NO -->\nA1. Frank ~ HOT|DOG"
    )
    expected = Crossword("HOTDOG", {"1A": "Frank"}, "10²", notes="Hard", date="2001-02-03")
    assert parse(text.encode()) == (replace(expected, enumerations={"1A": "3,3"}), "xd", ())


def test_an_answer_that_differs_from_the_grid_gets_a_warning():
    crossword, warnings = load("CAT", "A1. Pet ~ DOG")
    assert crossword.entries == {"1A": "CAT"}
    assert "'DOG'" in warnings


@pytest.mark.parametrize("name", ["Design", "Start"])
@pytest.mark.parametrize("rows", ["..", "..\n...", "..\n..\n.."])
def test_a_section_must_match_the_grid(name, rows):
    with pytest.raises(InputError, match=rf"line \d+: .*{name} section"):
        load("AB\nCD", more=f"## {name}\n{rows}")


@pytest.mark.parametrize(
    ("clues", "what"),
    [("\n" * 100_001, "lines"), ("A1. x\n" * 10_001, "clues"), ("A1. " + "{" * 50_001, "braces")],
    ids=range(3),
)
def test_limits(clues, what):
    with pytest.raises(InputError, match=f"{what}, too many"):
        load("AB", clues)


def test_what_is_written_has_a_header_with_a_value_and_no_dot():
    text = render_crossword(Crossword("C.\n.#"), "xd")[0].decode()
    assert text.startswith("## Metadata\n\nGenerator: wordlace\n\n## Grid\n\nC?\n?#\n")


def test_a_digit_is_its_own_rebus_key():
    text = render_crossword(Crossword("{AB}{1}\nCD"), "xd")[0].decode()
    assert text.startswith("Rebus: 2=AB 1=1\n\n\n21\nCD\n")


def test_a_first_row_of_blocks_cannot_pass_for_a_heading():
    assert b"## Grid\n\n##A\n" in render_crossword(Crossword("##A\nCAT"), "xd")[0]


def test_a_rebus_with_a_slash_stays_one_reading():
    crossword = Crossword("{A/B}C")
    assert parse(render_crossword(crossword, "xd")[0]) == (crossword, "xd", ())


@settings(max_examples=settings.default.max_examples // 2)
@given(rich_crosswords())
def test_every_feature_survives(crossword):
    data, warnings = render_crossword(crossword, "xd")
    back, _, reading_warnings = parse(data, keep_accents=True)
    assert (back, warnings, reading_warnings) == (crossword, (), ())
    assert clue_list(back) == clue_list(crossword)
