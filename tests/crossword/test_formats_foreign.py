"""Files as other programs write them."""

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
    assert (crossword.editor, crossword.markup) == ("Someone", {"1A": "{/Shoo/} ~ go"})
    assert "metadata of its clues" in warnings


def test_xd_with_headings_in_any_order():
    text = "## Clues\nA1. Pet\u00a0~\u00a0CAT\n## GRID\n\ncat\nA#O\nBEE\n## Metadata\nTitle: Pets"
    rows, crossword, _ = load(text)
    assert (rows, crossword.title, crossword.clues) == (ROWS, "Pets", {"1A": "Pet"})
    assert not crossword.grid[0, 0].circled


REFUSED = {
    "barred puzzle": "Title: B\n\n\nABCD\nEFGH\n\n\nA1. a ~ AB\nA3. b ~ CD\nA5. c ~ EF",
    "line 8: this row is 2 wide": XD.replace("A#O", "A#"),
    "line 13: 'Oops' is not a clue": XD.replace("A1 ^Refs: D1", "Oops"),
    "line 12: '1A. ": XD.replace("A1. ", "1A. "),
}


@pytest.mark.parametrize("message", REFUSED)
def test_unsupported_and_malformed_files_are_refused(message):
    with pytest.raises(InputError, match=message):
        load(REFUSED[message])
