"""A puzzle's clues go to a spreadsheet, and come back to the right entries."""

import csv
import io
from dataclasses import replace
from pathlib import Path

import pytest

from crossword_cases import EVERY_FEATURE
from wordlace import InputError
from wordlace.crossword import (
    Crossword,
    apply_clue_sheet,
    read_crossword,
    write_clue_sheet,
    write_crossword,
)

FARM = Crossword(["cab", "ore", "wed"])
# A spreadsheet would run these, or turn them into numbers, dates and truth values.
RISKY = ["=1+1", "+ or -", "-ish", "@ sign", "007", "1/2", "May 5", "50%", "True", "'-ish", "'60"]
SAFE = ["'Tis so", "'60s do", '"Hi," say; or not', "#1 fan", "Café ☕", "Two\nlines", "{a} \\ b"]


@pytest.fixture
def applied(write):
    def apply(text, crossword=FARM):
        result = apply_clue_sheet(crossword, write(text, "sheet.csv"))
        return result.crossword.clues, " | ".join(result.warnings)

    return apply


def cells_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.tsv"])
def test_markup_links_and_enumerations_survive(tmp_path, name):
    assert all([EVERY_FEATURE.markup, EVERY_FEATURE.links, EVERY_FEATURE.enumerations])
    write_clue_sheet(EVERY_FEATURE, tmp_path / name)
    bare = replace(EVERY_FEATURE, clues={}, links={}, enumerations={})
    result = apply_clue_sheet(bare, tmp_path / name)
    assert (result.crossword, result.warnings) == (EVERY_FEATURE, ())
    assert apply_clue_sheet(EVERY_FEATURE, tmp_path / name).changed == ()


@pytest.mark.parametrize("clue", RISKY + SAFE)
def test_any_clue_stays_text_and_comes_back_unchanged(tmp_path, clue):
    for path in (tmp_path / "sheet.tsv", tmp_path / "sheet.csv"):
        write_clue_sheet(replace(FARM, clues={"1A": clue}), path)
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        result = apply_clue_sheet(FARM, path)
        assert (result.crossword.clues, result.warnings) == ({"1A": clue}, ())
    assert (cells_of(path)[1][2] == f"'{clue}") == (clue in RISKY)


@pytest.mark.parametrize(
    "text",
    [
        "Slot,Answer,Clue\n3D,BED,Cot\n1A,CAB,Taxi\n",
        "My puzzle;;\nClue;Notes;Answer;Slot\nTaxi;weak;cab;1-Across\n;;;\nCot;;bed;3 down\n",
        "Number,Direction,Clue\n1,Across,Taxi\n3,Down,Cot\n",
        "Answer\tClue\nCAB\tTaxi\nBED\tCot\n",
        "1A,CAB,Taxi\n3D,BED,Cot\n",
    ],
)
def test_rows_and_columns_may_be_rearranged(applied, text):
    assert applied(text) == ({"1A": "Taxi", "3D": "Cot"}, "")


def test_a_clue_follows_its_answer_or_is_reported(applied):
    transposed = Crossword(["cow", "are", "bed"])
    clues, warnings = applied(
        "Slot,Answer,Clue\n1A,CAB,Taxi\n1D,COW,Moo\n4A,OWL,Hooter", transposed
    )
    assert clues == {"1D": "Taxi", "1A": "Moo"}
    assert "line 2: 'CAB' is now at 1D" in warnings
    assert "line 4: skipped, as 'OWL' is not in the grid, where 4A is ARE" in warnings


def test_a_linked_answer_is_followed_part_by_part(write):
    sheet = write("Slot,Answer,Clue\n1A 9D,COW BED,Straw")
    assert apply_clue_sheet(FARM, sheet).crossword.links == {"1D": ("3D",)}


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("9A,,Lost", "no slot '9A'"),
        ("1A,CAB,Hack", "line 2 has a clue for 1A too"),
        ("4A 4A,,Twice", "names a slot twice"),
        ("4A,ORE,#NAME?", "the error #NAME?"),
        ("4A,ORE,Gold, say", "more cells than there are columns"),
        ("4A,X..,Unfinished", "not in the grid"),
    ],
)
def test_a_doubtful_row_is_reported_and_skipped(applied, row, warning):
    clues, warnings = applied(f"Slot,Answer,Clue\n1A,CAB,Taxi\n{row}")
    assert clues == {"1A": "Taxi"}
    assert "line 3: skipped" in warnings
    assert warning in warnings


def test_repeated_and_unfinished_answers(applied):
    square = Crossword(["bit", "ice", "te."])
    clues, warnings = applied("Slot,Answer,Clue\n1D,BIT,Drill\n9A,ICE,Rocks\n5A,TEA,Chai", square)
    assert clues == {"1D": "Drill", "5A": "Chai"}
    assert "fits more than one slot" in warnings
    assert "check that the clue suits 5A" in warnings


def test_what_a_spreadsheet_spoiled_replaces_nothing(write):
    puzzle = replace(FARM, clues={"1A": "Такси", "4A": "Lode"}, enumerations={"1A": "1-2"})
    text = "Slot,Answer,Clue,Enumeration\n1A,CAB,?????,02-Jan\n4A,ORE,,\n5A,WED,Marry,-3"
    result = apply_clue_sheet(puzzle, write(text))
    assert result.crossword.clues == {**puzzle.clues, "5A": "Marry"}
    assert result.crossword.enumerations == {"1A": "1-2", "5A": "3"}
    assert (result.changed, len(result.warnings)) == (("5A",), 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [("word,score\ncat,50", "not a clue sheet"), ("Slot,Answer,Clue\n1A,DOG,Pet", "line 2")],
)
def test_the_wrong_file_is_refused(applied, text, message):
    with pytest.raises(InputError, match=message):
        applied(text)


def test_the_commands(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_crossword(FARM, "farm.ipuz")
    sheet = ["crossword", "clues", "sheet", "farm.ipuz"]
    assert "1A,CAB,\n" in cli(*sheet).stdout
    cli(*sheet, "-o", "clues.csv")
    Path("clues.csv").write_bytes(Path("clues.csv").read_bytes().replace(b"CAB,", b"CAB,Taxi"))
    assert "--force" in cli(*sheet, "-o", "clues.csv", status=2).stderr
    assert ".csv or .tsv" in cli(*sheet, "-o", "clues.xlsx", status=2).stderr
    apply = ["crossword", "clues", "apply", "farm.ipuz", "clues.csv", "-o"]
    cli(*apply, "farm.ipuz", status=2)
    assert cli(*apply, "clued.ipuz").stderr == "Changed 1 clue.\n"
    assert read_crossword("clued.ipuz").clues == {"1A": "Taxi"}
