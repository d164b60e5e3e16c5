"""Programs for the first release keep working, and the files that it wrote (released/) open."""

import dataclasses
from pathlib import Path

import pytest

from wordlace import WordList
from wordlace.crossword import Cell, Crossword, Grid, Problem, Slot, fill, read_crossword

ROWS = (
    (Cell("open", "C", "", True), Cell(letters="A"), Cell(letters="T")),
    (Cell(letters="O"), Cell("block"), Cell(letters="EN")),
    (Cell(letters="W"), Cell(), Cell(letters="D")),
)
CLUES = {"1A": "Pet {not} a dog (3)", "3A": "Bundle", "1D": "Milk source", "2D": "Look after"}
FARM = Crossword(Grid(ROWS), CLUES, "Farm", "Al", "© Al", "A note")


@pytest.mark.parametrize("format", ["puz", "acrosslite", "ipuz", "xd", "jpz"])
def test_its_files_open_whole(format):
    assert read_crossword(Path(__file__).with_name("released") / f"farm.{format}") == FARM


def test_its_text_grid_opens_and_is_written_alike():
    path = Path(__file__).with_name("released") / "farm.text"
    assert f"{read_crossword(path).grid}\n" == path.read_text() == "CAT\nO#{EN}\nW.D\n"


def test_a_program_that_takes_the_model_apart():
    kind, letters, allowed, circled = FARM.grid[0, 0]
    assert (kind, letters, allowed, circled) == ("open", "C", "", True)
    assert FARM.grid.slots[0] == Slot("1A", ((0, 0), (0, 1), (0, 2)))
    assert {Grid(rows=ROWS)} == {dataclasses.replace(Grid("."), rows=ROWS)}
    match dataclasses.replace(FARM, title="Barn"):
        case Crossword(Grid(rows), clues, title, _, _, notes):
            assert (rows, clues, title, notes) == (ROWS, CLUES, "Barn", "A note")
        case _:
            pytest.fail("the fields have moved")


def test_a_program_that_fills():
    found = fill(Problem.of(FARM).pin("3A", "w ad"), WordList([])).fill
    assert found.grid == FARM.grid.with_cells({(2, 1): Cell(letters="A")})
