"""The formats that hold little but letters, circles and plain clues: .puz, Across Lite and .cfp."""

from dataclasses import replace
from pathlib import Path

import puz
import pytest
from hypothesis import given, settings

from crossword_cases import rich_crosswords
from wordlace.crossword.clue_list import clue_list
from wordlace.crossword.formats.files import parse, read, render_crossword
from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.puzzle import TEXT_FIELDS, Crossword
from wordlace.errors import InputError

PLAIN = ["puz", "acrosslite", "cfp"]
PETS = Crossword("CAT\nA#O\nBEE", {"1A": "Pet", "1D": "Taxi", "2D": "Digit", "3A": "Drone"})


def test_curly_quotes_do_not_need_version_2():
    crossword = read(Path(__file__).with_name("cases") / "curly.ipuz").crossword
    data, [warning] = render_crossword(crossword, "puz")
    assert (puz.load(data).version, puz.load(data).clues[0]) == (b"1.3", "Kid's pet")
    assert "curly quotes" in warning
    data, [warning] = render_crossword(replace(crossword, title="猫"), "puz")
    assert (puz.load(data).version, puz.load(data).clues[0]) == (b"2.0", "Kid’s pet")
    assert "'猫' needs version 2.0" in warning


@pytest.mark.parametrize("version", ["1.2", "1.3"])
def test_a_puz_with_a_zeroed_version_opens(version):
    crossword = replace(PETS, notes="Easy")
    puzzle = puz.load(render_crossword(crossword, "puz")[0])
    puzzle.set_version(version)
    assert parse(puzzle.tobytes().replace(version.encode(), bytes(3))) == (crossword, "puz", ())


def test_given_letters_in_a_puz_are_told_from_a_players_hints():
    crossword = replace(PETS, grid=replace(PETS.grid, given={(0, 0)}))
    data, warnings = render_crossword(crossword, "puz")
    assert (parse(data).crossword, warnings) == (crossword, ())
    played = puz.load(data)
    assert (played.fill, played.markup().get_markup_squares(0x40)) == ("C---.----", [0])
    played.fill = "CA--.----"
    assert parse(played.tobytes()).crossword == PETS


@pytest.mark.parametrize("format", PLAIN)
def test_links_and_enumerations_become_text(format):
    linked = replace(PETS, clues={"1A": "Pest", "1D": "Taxi"}, links={"1A": ["2D"]})
    data, warnings = render_crossword(linked, format)
    assert parse(data).crossword.clues == {"1A": "Pest (3,3)", "1D": "Taxi", "2D": "See 1 Across"}
    assert "cannot hold links" in warnings[0]
    data, warnings = render_crossword(replace(PETS, show_enumerations=True), format)
    assert (parse(data).crossword.clues["3A"], warnings) == ("Drone (3)", ())


@pytest.mark.parametrize("format", PLAIN)
def test_bars_are_refused(format):
    with pytest.raises(InputError, match=r"cannot hold bars.*Write ipuz"):
        render_crossword(Grid("ABCD", bars=[(0, 1, "A")]), format)


@pytest.mark.parametrize("format", PLAIN)
@settings(max_examples=settings.default.max_examples // 4)
@given(crossword=rich_crosswords())
def test_each_feature_survives_or_is_named_in_a_warning(format, crossword):
    grid = replace(crossword.grid, bars=())
    clues = {} if crossword.grid.bars else crossword.clues  # Bars change the slots' names.
    crossword = replace(crossword, grid=grid, clues=clues)
    data, warnings = render_crossword(crossword, format)
    back, _, reading_warnings = parse(data, keep_accents=True)
    assert (back.entries, reading_warnings) == (crossword.entries, ())
    kept = {
        **{name: getattr(back, name) == getattr(crossword, name) for name in TEXT_FIELDS},
        "shading": back.grid.shaded == grid.shaded,
        "given": back.grid.given == grid.given,
        "alternative": back.grid.alternatives == grid.alternatives,
        "right-to-left": back.grid.right_to_left == grid.right_to_left,
        "links": back.links == crossword.links,
        "clues": printed(back) == printed(crossword),
    }
    said = " ".join(warnings).replace("lines in < >", " ".join(TEXT_FIELDS))
    assert [name for name, is_kept in kept.items() if not is_kept and name not in said] == []


def printed(crossword):
    return [clue.text(crossword.show_enumerations) for clue in clue_list(crossword)]


CFP = """<?xml version="1.0" encoding="utf-8" standalone="no"?>
<CROSSFIRE><VERSION>1</VERSION><TITLE>Pets</TITLE>
<GRID width="3">
@AT
-.O
</GRID>
<CIRCLES>1,3</CIRCLES><REBUSES><REBUS display="1" input="@" letters="sc"/></REBUSES>
<WORDS><WORD dir="ACROSS" id="0" num="1">&lt;i&gt;Shoo&lt;/i&gt;, R&amp;B style</WORD>
<WORD dir="DOWN" id="1" num="1"/></WORDS><NOTES>Easy</NOTES></CROSSFIRE>"""


def test_cfp():
    circles = {(0, 1): Cell(letters="A", circled=True), (1, 0): Cell(circled=True)}
    expected = Crossword(Grid("{SC}AT\n.#O").with_cells(circles), title="Pets", notes="Easy")
    expected = expected.with_markup({"1A": "{/Shoo/}, R&B style"})
    assert parse(CFP.encode()) == (expected, "cfp", ())
    assert b">Shoo, R&amp;B style<" in render_crossword(expected, "cfp")[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("-.O", "-.", "width"), ("1,3", "1,6", "<CIRCLES> has '6'"), ("GRID", "GRIT", "no <GRID>")],
)
def test_a_malformed_cfp(old, new, message):
    with pytest.raises(InputError, match=message):
        parse(CFP.replace(old, new).encode())


@pytest.mark.parametrize("format", ["puz", "acrosslite", "cfp", "jpz"])
@pytest.mark.parametrize(
    ("clue", "is_lost"), [("", True), ("Scan (4)", True), ("Scan", False), ("Scan (1-3)", False)]
)
def test_an_enumeration_that_no_clue_shows_gets_a_warning(format, clue, is_lost):
    crossword = Crossword("XRAY", {"1A": clue}, enumerations={"1A": "1-3"}, show_enumerations=True)
    _, warnings = render_crossword(crossword, format)
    assert ("enumerations" in " ".join(warnings)) == is_lost
