"""Links, enumerations, given letters and alternatives, through pins, fills and the clue solver."""

import json
from dataclasses import replace

import pytest

from clue_cases import PUZZLE, TABLE
from wordlace import InputError, WordList
from wordlace.crossword import ClueLibrary, Crossword, Grid, fill, pin_answer, render_crossword
from wordlace.crossword.clues.checking import compare
from wordlace.crossword.filling import apply_fill
from wordlace.crossword.formats import problem_files

RING = ["...", ".#.", "..."]
LINKED = Crossword(RING, {"1A": "Pet lump"}, links={"1A": ["3A"]})
WORDS = WordList(["cat", "cow", "ten", "wen"])


@pytest.mark.parametrize(
    ("answer", "enumerations"),
    [("hot water", {"1A": "3,5"}), ("Half-term", {"1A": "4-4"}), ("elephant", {})],
)
def test_a_pin_replaces_the_enumeration(answer, enumerations):
    before = Crossword("........", enumerations={"1A": "2,6"})
    assert pin_answer(before, "1-across", answer).enumerations == enumerations


def test_a_pin_of_the_same_letters_keeps_the_enumeration():
    before = Crossword("hotwater", enumerations={"1A": "3,5"})
    assert pin_answer(before, "1A", "hotwater") == before


def test_a_pin_runs_through_linked_slots():
    pinned = pin_answer(LINKED, "1A", "ca twen")
    assert (str(pinned.grid), pinned.enumerations) == ("CAT\n.#.\nWEN", {"1A": "2,4"})
    assert pin_answer(RING, "1a, 3a", "ca twen") == replace(pinned, clues={})
    assert pin_answer(LINKED, "1A", "catwen").enumerations == {"1A": "6"}
    assert pin_answer(LINKED, "1A", "c at").enumerations == {}
    with pytest.raises(InputError, match=r"4 letters, and 1A \+ 3A have 6"):
        pin_answer(LINKED, "1A", "cats")
    with pytest.raises(InputError, match="does not fit 2D"):
        pin_answer(RING, "1A,2D", "cat pen")


def test_a_linked_clue_goes_when_any_part_of_its_answer_is_chosen():
    puzzle = Crossword(
        Grid(["cat", "o#.", "w.."], shaded=[(1, 2)], given=[(0, 0)]),
        {"1A": "Pet lump", "1D": "Moo"},
        editor="Ed",
        links={"1A": ["3A"]},
        enumerations={"1A": "3,3", "1D": "1-2", "2D": "2,1"},
    )
    filled, dropped = apply_fill(puzzle, fill(puzzle, WORDS).fill)
    grid = Grid(["cat", "o#e", "wen"], shaded=[(1, 2)], given=[(0, 0)])
    assert filled == replace(puzzle, grid=grid, clues={"1D": "Moo"}, enumerations={"1D": "1-2"})
    assert dropped == ["1A"]


def test_erasing_a_finished_puzzle_keeps_its_given_letters_and_links(write):
    grid = Grid(["cat", "o#e", "wen"], given=[(0, 1)])
    finished = replace(LINKED, grid=grid, enumerations={"1A": "2,4"})
    path = write(render_crossword(finished, "ipuz")[0])
    erased = problem_files.read_problem_file(path, keep_accents=False, keep_letters=False)
    assert erased.content == Crossword(Grid([".a.", *RING[1:]], given=[(0, 1)]), links=LINKED.links)


def test_the_commands_give_and_show_enumerations(cli, write):
    words = write("\n".join(WORDS), "words")
    command = ["crossword", "fill", write("\n".join(RING)), "--words", words]
    answer = json.loads(cli(*command, "--pin", "1A,3A=CA TWEN", "--json").stdout)
    assert (answer["enumerations"], answer["links"]) == ({"1A": "2,4"}, {"1A": ["3A"]})
    assert "--output" in cli(*command, "--enumerations", status=2).stderr
    source = write(render_crossword(PUZZLE, "puz")[0], "in.puz")
    convert = ["crossword", "convert", source, "-", "--format", "svg"]
    assert "Carried along (5)" in cli(*convert, "--enumerations").stdout
    assert "(5)" not in cli(*convert).stdout


@pytest.fixture
def library(few_listed, write):
    library = ClueLibrary()
    library.add(write(TABLE + "MAILTEAR\tRip in a letter\n", "clues.tsv"))
    return library


def test_the_solver_keeps_given_letters(library):
    rows = ["#MAIZ", "BORNE", "EVENS", "LINE{SS}", "TEAR#"]
    puzzle = replace(PUZZLE, grid=Grid(rows, given=[(0, 4), (3, 4)], shaded=[(1, 1)]))
    solved = library.solve(puzzle)
    assert (solved.grid[0, 4].letters, solved.grid[3, 4].letters) == ("Z", "SS")
    assert (solved.grid.given, solved.grid.shaded) == (puzzle.grid.given, {(1, 1)})
    assert solved.confidence[0][4] == solved.confidence[3][4] == 1
    with pytest.raises(InputError, match="L where the puzzle has Z"):
        library.solve(puzzle, pins={"1A": "MAIL"})


def test_the_solver_takes_a_linked_answer_whole(library):
    puzzle = Crossword("....#....", {"1A": "Rip in a letter"}, links={"1A": ["2A"]})
    assert str(library.solve(puzzle).grid) == "MAIL#TEAR"
    assert str(library.solve(puzzle, pins={"1A": "well done"}).grid) == "WELL#DONE"
    crossing = replace(PUZZLE, links={"1A": ["1D"], "5A": ["1D"]})
    assert library.solve(crossing).entries["8A"].answer == "TEAR"


def test_an_alternative_answer_is_right():
    solution = Grid("cat", alternatives={(0, 0): ["B"]})
    assert [compare(Grid(word), solution).wrong for word in ("cat", "bat", "rat")] == [
        (),
        (),
        ("1A",),
    ]
