"""Filling a region, finding another fill, and pinning a grid's letters."""

import pytest

from wordlace import InputError, OutOfTimeError, WordList
from wordlace.crossword import Cell, Problem, alternatives, fill, list_fills
from wordlace.crossword.alternatives import fill_unlike
from wordlace.crossword.formats.text import parse_grid
from wordlace.crossword.pins import pins_of
from wordlace.crossword.regions import region_problem

WORDS = WordList({"cat": 90, "cab": 50, "car": 40, "ten": 50})


def test_only_the_region_is_filled_despite_a_conflict_elsewhere():
    grid = parse_grid("...#QX.")
    assert fill(grid, WORDS).status == "unfillable"
    filled = fill(region_problem(grid, [(0, 0), (0, 1), (0, 2)]), WORDS).fill
    assert filled.entries == {"1A": "CAT"}
    assert filled.grid[0, 6] == Cell("outside")


def test_a_slot_that_leaves_the_region_must_match_a_word():
    problem = region_problem(parse_grid("CA.\n##.\n##."), [(0, 2)])
    words = WordList({"cab": 90, "cat": 10, "ten": 10})
    assert [each.entries for each in list_fills(problem, words)] == [{"1A": "CAT"}]


@pytest.mark.parametrize("region", [[], [(0, 0)], [(0, 3)], [(0, 4)], [(9, 9)]])
def test_a_region_with_nothing_to_fill_is_refused(region):
    with pytest.raises(InputError, match="no empty cell"):
        region_problem(parse_grid("CA.#."), region)


def entry_unlike(earlier, text, seed=0):
    problem = Problem.of(text)
    return fill_unlike(
        parse_grid(earlier), fill(problem, WORDS).fill, problem, WORDS, seed
    ).entries["1A"]


def test_a_fill_that_already_differs_is_kept():
    assert entry_unlike("CAB", "CA.") == "CAT"


def test_a_repeated_fill_gives_way_to_one_that_the_seed_chooses():
    assert {entry_unlike("CAT", "CA.", seed) for seed in range(20)} == {"CAB", "CAR"}


def test_the_only_fill_is_repeated():
    assert entry_unlike("TEN", "TE.") == "TEN"


@pytest.mark.parametrize(("listed", "expected"), [([], "CAT"), (["CAR"], "CAR")])
def test_fills_that_were_listed_before_the_timeout_are_used(monkeypatch, listed, expected):
    def run_out_of_time(*_arguments, **_options):
        yield from (fill(word, WORDS).fill for word in listed)
        raise OutOfTimeError("out of time.")

    monkeypatch.setattr(alternatives, "list_fills", run_out_of_time)
    assert entry_unlike("CAT", "CA.") == expected


def test_only_single_letters_from_a_to_z_are_pinned():
    others = {(0, 2): Cell(letters="AB"), (0, 3): Cell(letters="É"), (0, 4): Cell(letters="7")}
    assert pins_of(parse_grid("C....").with_cells(others)) == {"1A": "C????"}
