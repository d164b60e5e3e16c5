"""Files as spreadsheets and people save them, and files that once hung a reader."""

import gzip
import json

import pytest

from wordlace import InputError, load_words
from wordlace.boxed.board import Board
from wordlace.boxed.puzzle import Puzzle
from wordlace.boxed.puzzle_files import parse_line, puzzle_from_json, read_lines
from wordlace.crossword import Problem
from wordlace.crossword.formats.files import parse
from wordlace.crossword.formats.text import format_grid, parse_grid

BOARD = "VYQ-FIG-OTE-XLU"
CODE = Puzzle(Board.parse(BOARD), reference=("FOXGLOVE", "EQUITY")).code
# unicodedata would take minutes to normalize this in one call.
ACCENTS = "a" + "\u0301\u0323" * 100_000


def boards_in(path):
    return [str(parse_line(line, False).board) for _, line in read_lines(path)]


@pytest.mark.parametrize(
    "saved",
    [
        f'"Board",\n"{BOARD}",\n"",""\n',
        f"sep=;\nMy boards;\n;\nDate;Board\n2024-03-09;{BOARD}\n",
        'boards,rating\n"vyq,fig,ote,xlu",5\n',
        "sides,,,\nvyq,fig,ote,xlu\n",
        "\tboard\tnote\n\tvyqfigotexlu\tbad\n",
        f"{BOARD}\tbad\n",
        f"2024-03-09,{BOARD}\n",
        "vyq fig ote xlu  # hard\n",
        "v-y-q,f-i-g,o-t-e,x-l-u\n",
        "vyq-fig-ote,xlu\n",
        f'"{CODE}",\n',
        f"{CODE[:9]}\u00a0{CODE[9:15]}\u200b{CODE[15:]}\n",
        f'"{{""board"": ""{BOARD}""}}"\n',
        '{"sides": ["VYQ ", "FIG", "OTE", " XLU"]}\n',
    ],
)
def test_a_batch_reads_the_same_however_it_was_saved(saved, write):
    assert boards_in(write(saved)) == [BOARD]


@pytest.mark.parametrize("first", [BOARD, "vyq fig ote xlu", CODE])
def test_a_board_above_a_heading_is_not_taken_for_a_title(first, write):
    assert read_lines(write(f"{first}\nboard\n{BOARD}\n"))[0] == (1, first)


def test_a_row_without_its_board_keeps_its_line_number(write):
    assert read_lines(write(f"day,board\nMonday\nTuesday,{BOARD}")) == [(2, ""), (3, BOARD)]


@pytest.mark.parametrize(
    "saved",
    [
        "C,A,T\n.,#,.\n.,.,.",
        "sep=,\nC,A,T\n.,#,.\n.,.,.",
        '"C";"A";"T"\n".";"#";"."\n".";".";"."\n;;',
        ",,,,\n,C,A,T,\n,.,#,.,\n,.,.,.,",
        "\t\t\n\tC\tA\tT\n\t.\t#\t.\t\n\t.\t.\t.",
        "CAT,,\n.#.,,\n...,,",
        "\tCAT\n\t.#.\n\t...\n\t",
        "CAT\n◻◼◻\n▫▫▫",
    ],
)
def test_a_grid_reads_the_same_however_it_was_saved(saved):
    assert format_grid(parse_grid(saved)) == ["CAT", ".#.", "..."]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("\t\t#\n\t\t\n#\t\t", "line 1: a cell is empty"),
        ("A\t\tB\nC\t\tD", "line 1: a cell is empty"),
        (".,.,.\n.,,.\n.,.,.", "line 2: a cell is empty"),
        ("...\n.,.\n...", "line 2: ',' is not a cell"),
        ("cat;50\ndog;50", "line 1: ';' is not a cell"),
        ("Monday\n...\n...", "line 1: .* if it is a title"),
        ("..\n" + "\t\n" * 1000 + "..", "too many empty rows"),
        (",,\n,,", "there is no grid"),
        ("<!DOCTYPE html><html>", "it is a web page"),
        ("<crossword><clues><clue>" * 99 + "</clue></clues></crossword>" * 99, "elements deep"),
    ],
    ids=lambda value: value[:20],
)
def test_an_ambiguous_grid_is_refused_with_the_cause(saved, message):
    with pytest.raises(InputError, match=message):
        parse(saved.encode())


def test_a_gzip_bomb_is_refused():
    with pytest.raises(InputError, match="more than 16 MB"):
        parse(gzip.compress(b"." * 2**20) * 1024)


def test_a_title_with_a_year_does_not_hide_the_header(write):
    words = load_words(write("Exported,2024\nword,length,score\ncat,3,60\ndog,3,.5\n"))
    assert dict(words.items()) == {"CAT": 60, "DOG": 1}


def test_a_long_run_of_accents_is_read_quickly():
    assert format_grid(parse_grid(ACCENTS)) == ["A"]
    with pytest.raises(InputError):
        puzzle_from_json({"sides": [ACCENTS, "b"]})


def test_a_reference_too_long_for_a_code_is_refused():
    longest = {"board": "abcdefghijklm-nopqrstuvwxyz", "ourSolution": ["az" * 32] * 64}
    assert Puzzle.from_code(puzzle_from_json(longest).code) == puzzle_from_json(longest)
    with pytest.raises(InputError, match="at most 64 words"):
        puzzle_from_json(longest | {"ourSolution": ["az"] * 65})


@pytest.mark.parametrize("length", [3.0, "3"])
def test_a_slot_has_its_length_however_a_program_wrote_it(length):
    assert Problem.from_json({"slots": [length]}) == Problem.from_json({"slots": [3]})


@pytest.mark.parametrize("slots", ["[" * 100_000, "9" * 5000], ids=["deep", "long"])
def test_json_that_is_too_deep_or_too_long_is_explained(cli, write, slots):
    path = write(json.dumps({"slots": 0}).replace("0", slots))
    assert "too deep or too long" in cli("crossword", "fill", path, status=2).stderr
