"""Files as other programs write them."""

import io
import json
import zipfile

import puz
import pytest

from wordlace.crossword.formats.files import parse, render_crossword
from wordlace.crossword.formats.text import format_grid, parse_grid
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError

ROWS = ["CAT", "A#O", "BEE"]
CLUES = {"1A": "Pet", "1D": "Taxi", "2D": "Digit", "3A": "Drone"}


def load(content):
    crossword, _, warnings = parse(content.encode() if isinstance(content, str) else content)
    return format_grid(crossword.grid), crossword, " ".join(warnings)


def puz_puzzle(**fields):
    puzzle = puz.Puzzle()
    puzzle.width = puzzle.height = 3
    puzzle.solution, puzzle.fill, puzzle.clues = "CATA.OBEE", "DOG-.----", list(CLUES.values())
    vars(puzzle).update(fields)
    return puzzle


def test_puz_gives_the_solution_and_not_the_players_letters():
    puzzle = puz_puzzle(title="It\x92s", notes="a\r\nb", preamble=b"junk")
    puzzle.markup().set_markup_squares(0, puz.GridMarkup.Revealed)
    rows, crossword, warnings = load(puzzle.tobytes())
    assert (rows, crossword.clues, warnings) == (ROWS, CLUES, "")
    assert (crossword.title, crossword.notes, crossword.grid[0, 0].circled) == (
        "It’s",
        "a\nb",
        False,
    )


def test_a_locked_puz_is_an_empty_pattern():
    puzzle = puz_puzzle()
    puzzle.rebus().add_rebus_squares(0, "SC")
    puzzle.lock_solution(1234)
    rows, crossword, warnings = load(puzzle.tobytes())
    assert (rows, crossword.clues) == (["...", ".#.", "..."], CLUES)
    assert "locked" in warnings


def test_puz_clues_that_may_be_misplaced_are_left_out():
    _, crossword, warnings = load(puz_puzzle(clues=["Pet", "Taxi"]).tobytes())
    assert not crossword.clues
    assert "2 clues for 4 entries" in warnings


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (puz_puzzle().tobytes().replace(b"Pet", b"Pot"), "checksum is wrong"),
        (puz_puzzle().tobytes()[:20], "header is not whole"),
        (puz_puzzle(extensions={b"GRBS": b"\1" * 9}).tobytes(), "do not fit together"),
        (bytes(range(256)), "damaged, or is not a crossword"),
    ],
    ids=["checksum", "cut short", "no table", "junk"],
)
def test_damaged_puz(data, message):
    with pytest.raises(InputError, match=message):
        parse(data)


def test_puzpy_reads_what_is_written():
    written = puz.load(render_crossword(Crossword(parse_grid("{SC}AT\nA#O\nBE."), CLUES), "puz")[0])
    assert (written.version, written.solution, written.fill) == (b"1.3", "SATA.OBE-", "----.----")
    assert [clue.text for clue in written.clue_numbering().down] == ["Taxi", "Digit"]
    assert written.rebus().get_rebus_solution(0) == "SC"


ACROSS = "<ACROSS PUZZLE V2>\n<Size>\n3 X 3\n<GRID>\n1aT\nA.O\nBEE\n<REBUS>\nMARK;\n1:SC:S\n"


def test_across_lite_text():
    rows, crossword, _ = load(ACROSS + "<ACROSS>\nPet\nDrone\n<DOWN>\n\nDigit")
    assert (rows[0], crossword.grid[0, 1].circled) == ("{SC}AT", True)
    assert crossword.clues == {"1A": "Pet", "3A": "Drone", "2D": "Digit"}
    with pytest.raises(InputError, match="<ACROSS> has 1 clues for 2 entries"):
        load(ACROSS + "<ACROSS>\nPet")
    with pytest.raises(InputError, match="not 3 rows of 3"):
        load(ACROSS.replace("BEE", "BE"))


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


XD = """Title: Pets
Editor: Someone
Rebus: 1=SC e=EF
Special: circle


  1aT
  A#O
  Be_


A1. {/Shoo/} ~ go ~ SCAT
A1 ^Refs: D1


D1. Crust\\of a cut ~ SCAB


A note.
"""


def test_xd():
    rows, crossword, warnings = load(XD)
    assert rows == ["{SC}AT", "A#O", "B{EF}#"]
    assert [at for at, cell in crossword.grid.items() if cell.circled] == [(0, 1), (2, 1)]
    assert crossword.clues == {"1A": "Shoo ~ go", "1D": "Crust\nof a cut"}
    assert (crossword.notes, crossword.grid[2, 2].kind) == ("A note.", "void")
    assert "'editor'" in warnings


def test_xd_with_headings_in_any_order():
    text = "## Clues\nA1. Pet\u00a0~\u00a0CAT\n## GRID\n\ncat\nA#O\nBEE\n## Metadata\nTitle: Pets"
    rows, crossword, _ = load(text)
    assert (rows, crossword.title, crossword.clues) == (ROWS, "Pets", {"1A": "Pet"})
    assert not crossword.grid[0, 0].circled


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
    "it has bars": ipuz().replace("[3, 0,", '[3, {"style": {"barred": "T"}},'),
    "middle of a run": ipuz().replace("[3, 0,", "[0, 3,"),
    "another kind": ipuz(kind=["http://ipuz.org/sudoku#1"]),
    "headed 'Diagonal'": ipuz(clues={"Diagonal": [[1, "Slant"]]}),
    "read differently": ipuz().replace('"C"', '{"Across": "C", "Down": "D"}'),
    "not 3 rows of 3": ipuz(puzzle=[[0]]),
    "1 to 100 columns": ipuz(dimensions={"width": 10**6, "height": 10**6}),
    "line 2: this is not valid JSON": '{"a":\n}',
    "not an ipuz": '{"a":' + "[" * 100_000,
    "barred puzzle": "Title: B\n\n\nABCD\nEFGH\n\n\nA1. a ~ AB\nA3. b ~ CD\nA5. c ~ EF",
    "line 8: this row is 2 wide": XD.replace("A#O", "A#"),
    "line 13: 'Oops' is not a clue": XD.replace("A1 ^Refs: D1", "Oops"),
    "line 12: '1A. ": XD.replace("A1. ", "1A. "),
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
