import json
import os
import random
from dataclasses import replace

import pytest

from clue_cases import PAST, PUZZLE, ROWS, TABLE, with_letters
from wordlace import InputError
from wordlace.crossword import ClueLibrary, Crossword, read_crossword, write_crossword
from wordlace.crossword.formats.text import format_grid, parse_grid
from wordlace.errors import OutOfTimeError
from wordlace.timing import Cancellation, check_cancelled


@pytest.fixture
def library(write, few_listed):
    library = ClueLibrary()
    library.add(write(TABLE))
    return library


@pytest.fixture
def solve(cli, library, tmp_path):
    def run(*args, puzzle=PUZZLE, **settings):
        write_crossword(puzzle, tmp_path / "puzzle.ipuz")
        return cli("crossword", "solve", str(tmp_path / "puzzle.ipuz"), *args, **settings)

    return run


def test_the_solution_in_the_file_is_ignored(library):
    rng = random.Random(1)
    solution = library.solve(PUZZLE)
    assert format_grid(solution.grid) == ROWS
    assert library.solve(with_letters(lambda at: "")) == solution
    assert library.solve(with_letters(lambda at: rng.choice(["Q", "X", "REBUS"]))) == solution


def test_a_pin_overrides_the_clues(library):
    solution = library.solve(PUZZLE, pins={"1-across": "z??q"})
    assert solution.entries["1A"].answer[::3] == "ZQ"
    assert solution.confidence[0][1] == 1
    assert solution.entries["1A"].confidence < solution.entries["7A"].confidence < 1


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ({"1A": "MAILS"}, "has 5 letters"),
        ({"1A": "M???", "1D": "X????"}, "another pin"),
        ({"9A": "MAIL"}, "no slot"),
        ({"1A": "M4IL"}, "not a pattern"),
    ],
)
def test_bad_pins(library, pins, cause):
    with pytest.raises(InputError, match=cause):
        library.solve(PUZZLE, pins=pins)


@pytest.mark.parametrize("rows", ["..#.\n.###", "." * 30])
def test_odd_grids_and_clues(library, rows):
    solution = library.solve(Crossword(parse_grid(rows), {"1A": "Ж 1 ___ " * 500}))
    assert all(guess.answer.isalpha() for guess in solution.entries.values())
    assert all(0 <= each <= 1 for row in solution.confidence for each in row)


def test_search(cli, library):
    best = json.loads(cli("crossword", "clues", "search", "Boxing place", "4", "--json").stdout)
    assert best["answers"][0]["answer"] == "RING"
    assert 0 < sum(each["confidence"] for each in best["answers"]) <= 1
    lines = cli("crossword", "clues", "search", "Boxing place", "b.?l", "--limit=3").stdout.split(
        "\n"
    )
    assert any(line.startswith("BILL\t") for line in lines)
    assert [line[:4:3] for line in lines] == ["BL"] * 3 + [""]


def test_the_only_answer_that_fits_is_all_but_certain(library):
    [(answer, confidence)] = library.search("Good boxing", "goodring")
    assert (answer, confidence) == ("GOODRING", pytest.approx(1, abs=0.01))


def test_the_command(solve, tmp_path):
    assert solve().stdout.split() == ROWS
    assert solve("--hint", "2 down").stdout == "ARENA\n"
    assert "BORNE" not in solve("--hint=2D", "--check").output
    result = json.loads(solve("--json", "--check", "--pin=8A=TEAS").stdout)
    assert {"8A", "3D"} <= set(result["check"]["wrong"])
    assert [len(row) for row in result["confidence"]] == [5] * 5
    solve("-o", str(tmp_path / "solved.xd"), puzzle=with_letters(lambda at: ""))
    assert read_crossword(tmp_path / "solved.xd") == PUZZLE


def test_refusals(solve, library):
    assert solve("--hint", "", status=2).stdout == ""
    assert (
        "no whole solution" in solve("--check", puzzle=with_letters(lambda at: ""), status=2).stderr
    )
    assert (
        "64 letters"
        in solve(puzzle=Crossword(parse_grid("." * 65), {"1A": "Long"}), status=2).stderr
    )
    assert "no clues" in solve(puzzle=replace(PUZZLE, clues={}), status=2).stderr
    assert "--force" in solve("-o", library.path, "--format=xd", status=2).stderr
    assert "clues import" in solve("--library", library.path + "2", status=2).stderr


def test_training_can_be_cancelled_and_done_later(write, few_listed):
    cancellation = Cancellation()
    library = ClueLibrary(progress=lambda progress: progress.share and cancellation.cancel())
    with cancellation, pytest.raises(OutOfTimeError):
        library.add(write(TABLE))
    assert not os.path.exists(f"{library.path}.index")
    assert library.search("Boxing place", 4)[0].answer == "RING"


def test_cancelling_is_not_mistaken_for_a_bad_file(library, write):
    cancellation = Cancellation()
    cancellation.cancel()
    reopened = ClueLibrary(progress=lambda progress: check_cancelled())
    with cancellation:
        with pytest.raises(OutOfTimeError):
            reopened.add(write("answer,clue\nCAT,Pet\n", "more.csv"))
        with pytest.raises(OutOfTimeError):
            reopened.solve(PUZZLE)
    assert len(library) == len(PAST)


def test_importing_nothing_is_an_error(cli, write):
    assert "no columns" in cli("crossword", "clues", "import", write("", "a.csv"), status=2).stderr
    assert "clues import" in cli("crossword", "clues", "search", "Pet", "3", status=2).stderr
