""".jpz files as other programs write them."""

import io
import zipfile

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
    assert crossword.clues == {"1A": "Café sign (2)", "1D": "One\ntwo"}
    assert crossword.grid[0, 0].circled


REFUSED = {
    "has bars": JPZ.replace('solution="T"', 'left-bar="true"'),
    "entries that bend": JPZ.replace('x="1-2"', 'x="2-1"'),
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
