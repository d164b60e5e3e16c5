""".jpz files as other programs write them."""

import io
import zipfile
from pathlib import Path

import pytest

from wordlace.crossword.formats.files import parse
from wordlace.crossword.formats.text import format_grid
from wordlace.errors import InputError


def load(content):
    crossword, _, warnings = parse(content.encode() if isinstance(content, str) else content)
    return format_grid(crossword.grid), crossword, " ".join(warnings)


JPZ = """
<?xml version="1.0" encoding="UTF-8"?>
<crossword-compiler><rectangular-puzzle><crossword><grid width="2" height="2">
<cell x="1" y="1" solution="a" solve-state="Z" background-shape="circle"/>
<cell x="2" y="1" solution="T"/><cell x="1" y="2" solution="N"/></grid>
<word id="a" x="1-2" y="1"/><word id="d"><cells x="1" y="1"/><cells x="1" y="2"/></word>
<clues><clue word="a" format="2"><span>Caf&eacute;
   sign</span></clue><clue word="d">One<br/>two</clue></clues>
</crossword></rectangular-puzzle></crossword-compiler>"""


def zipped(*contents, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for count, content in enumerate(contents):
            archive.writestr(f"{count}.xml", content)
    return packed.getvalue()


@pytest.mark.parametrize("content", [JPZ, zipped(JPZ)], ids=["plain", "zipped"])
def test_jpz(content):
    rows, crossword, warnings = load(content)
    assert (rows, crossword.grid[1, 1].kind, warnings) == (["AT", "N#"], "void", "")
    assert crossword.clues == {"1A": "Café sign", "1D": "One\ntwo"}
    assert (crossword.enumerations, crossword.show_enumerations) == ({"1A": "2"}, True)
    assert crossword.grid[0, 0].circled


def test_a_link_is_one_clue():
    _, crossword, warnings = load((Path(__file__).parent / "cases/link.jpz").read_bytes())
    assert (crossword.links, crossword.enumerations) == ({"1D": ("2A",)}, {"1D": "3,2"})
    assert (crossword.clues, warnings) == ({"1D": "Cold former partner"}, "")


def test_credits_that_the_metadata_lacks_come_from_the_applets_settings():
    start = (
        "<applet-settings><title>Pets</title><copyright>Them</copyright></applet-settings>"
        "<rectangular-puzzle><metadata><title/><copyright>Us</copyright></metadata>"
    )
    _, crossword, _ = load(JPZ.replace("<rectangular-puzzle>", start))
    assert (crossword.title, crossword.copyright) == ("Pets", "Us")


@pytest.mark.parametrize("given", ['hint="true"', 'type="clue"'])
def test_given_and_shaded_cells(given):
    text = JPZ.replace('solution="T"', f'solution="T" {given} background-color="#C0C0C0"')
    _, crossword, warnings = load(text)
    assert (crossword.grid.given, crossword.grid.shaded, warnings) == ({(0, 1)}, {(0, 1)}, "")


def test_styles_are_elements_and_escaped_tags_are_text():
    _, crossword, warnings = load(JPZ.replace("One<br/>two", "<b>a<sup>2</sup></b><u>&lt;i></u>"))
    assert crossword.markup == {"1D": "{*a*}{*{^2^}*}<i>"}
    assert "underlining" in warnings


def test_an_indented_blank_line_in_a_clue_stays_blank():
    assert load(JPZ.replace("<br/>", "<br/>\n  <br/>"))[1].clues["1D"] == "One\n\ntwo"


def test_words_that_run_from_the_right_mirror_the_grid():
    text = JPZ.replace('x="1-2"', 'x="2-1"').replace('x="1" y="2"', 'x="2" y="2"')
    rows, crossword, warnings = load(text.replace('<cells x="1"', '<cells x="2"'))
    assert (rows, crossword.grid.right_to_left, warnings) == (["TA", "N#"], True, "")


def test_a_run_of_cells_that_is_no_word_gets_a_warning():
    assert "became entries: 1, starting with 1A" in load(JPZ.replace('x="1-2"', 'x="1"'))[2]


REFUSED = {
    "it is an acrostic": JPZ.replace("crossword>", "acrostic>"),
    "entries that bend": JPZ.replace('<word id="d">', '<word id="d" x="2" y="1">'),
    "clues in its cells": JPZ.replace('solution="T"', 'type="clue"'),
    "outside the grid": JPZ.replace('<cell x="2"', '<cell x="3"'),
    "no crossword in it": "<svg/>",
    "DOCTYPE": '<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><a>&c;</a>',
    "more than 16 MB": zipped(b" " * (17 * 2**20)),
    "too many elements": zipped("<a/>" * 600_000),
    "not a .jpz": zipped(JPZ, JPZ),
    "Unpack it": zipped(JPZ, method=zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("message", REFUSED)
def test_unsupported_and_malformed_files_are_refused(message):
    with pytest.raises(InputError, match=message):
        load(REFUSED[message])
