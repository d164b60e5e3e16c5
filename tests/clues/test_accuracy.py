"""Floors on the solver's accuracy, with a made-up library: plain grids, rebuses and tricks."""

from collections import Counter
from dataclasses import replace

import pytest

from clue_cases import LISTED
from made_up_clues import made_up
from wordlace import InputError, WordList
from wordlace.crossword import Cell, ClueLibrary, Grid, read_crossword, write_crossword
from wordlace.crossword.clues import indexing
from wordlace.crossword.clues.checking import compare
from wordlace.crossword.clues.decode.problem import build_problem
from wordlace.crossword.clues.decode.rescoring import Rescorer
from wordlace.crossword.clues.decode.stretching import decode_stretched
from wordlace.crossword.clues.model.arrays import to_text
from wordlace.crossword.clues.model.features import Candidates, gather_evidence
from wordlace.crossword.clues.model.priors import Priors
from wordlace.crossword.clues.model.weights import load_weights

REBUSES = {(0, 1): "CAT", (1, 6): "CAT", (7, 2): "CAT", (8, 7): "WHY"}


@pytest.fixture
def prepare(write, few_listed):
    def prepared(rebuses=None):
        puzzle, table = made_up(rebuses)
        library = ClueLibrary()
        library.add(write(table))
        return puzzle, library

    return prepared


def accuracy(solution, puzzle):
    checked = compare(solution.grid, puzzle.grid)
    return checked.right_letters / checked.letters


def test_the_floor(prepare):
    puzzle, library = prepare()
    solution = library.solve(puzzle)
    assert accuracy(solution, puzzle) >= 0.98
    assert (solution.rebuses, solution.may_have_trick) == ({}, False)


def test_each_kind_of_evidence_points_to_the_answers_on_its_own(prepare):
    puzzle, library = prepare()
    index, firsts = library._index(), Counter()
    for name, answer in puzzle.entries.items():
        candidates = Candidates(index, len(answer))
        features = candidates.features(*gather_evidence(index, [puzzle.clues[name]]))
        for feature in ("word_max_cosine", "answer_pmi", "meaning_affinity"):
            firsts[feature] += to_text(candidates.words[features[feature].argmax()]) == answer
        firsts["network"] += library.search(puzzle.clues[name], len(answer))[0].answer == answer
    assert min(firsts.values()) >= len(puzzle.entries) / 2, firsts  # By chance it would be one.


def test_the_rescoring_prefers_the_right_grid_to_each_near_one(prepare):
    puzzle, library = prepare()
    priors = Priors(library._index(), load_weights())
    decoding, *_ = decode_stretched(build_problem(puzzle, {}), priors, {})
    assert max(Rescorer(decoding, load_weights()).gains().values()) < -0.5


@pytest.mark.slow
def test_the_floor_is_not_met_without_the_clues(prepare):
    puzzle, library = prepare()
    unclued = replace(puzzle, clues=dict.fromkeys(puzzle.clues, "Something"))
    assert accuracy(library.solve(unclued), puzzle) < 0.9


@pytest.mark.slow
def test_rebuses_are_found_shown_and_saved(prepare, cli, tmp_path):
    puzzle, _ = prepare(REBUSES)
    blank, solved = tmp_path / "blank.ipuz", tmp_path / "solved.puz"
    write_crossword(puzzle.without_letters(), blank)
    message = cli("crossword", "solve", str(blank), "-o", str(solved)).stderr
    assert "4 cells: CAT at row 1, column 2;" in message
    assert read_crossword(solved).grid == puzzle.grid


def test_a_two_way_rebus_is_read_in_each_direction(prepare):
    rebuses = {(0, 1): "WET/DRY", (1, 6): "WET/DRY", (7, 2): "DRY/WET", (8, 7): "WET/DRY"}
    puzzle, library = prepare(rebuses)
    solution = library.solve(puzzle)
    assert (solution.rebuses, solution.grid) == (rebuses, puzzle.grid)
    assert "WET" in solution.entries["1A"].answer
    assert "DRY" in solution.entries["2D"].answer


@pytest.mark.parametrize(
    ("found", "truth", "is_right"),
    [
        ("EIGHT", "8", True),
        ("E", "8", False),
        ("PH/F", "F/PH", True),
        ("WET/ZZZ", "WET/DRY", False),
        ("AC/DC", "ACDC", True),
        ("W/UU", "UU", True),
        ("W/UU", "W", False),
        ("CAT", "CATS", False),
    ],
)
def test_a_rebus_is_checked_however_the_file_writes_it(found, truth, is_right):
    def grid(text):
        first, *others = text.split("/")
        return Grid([[Cell(letters=first), Cell(letters="A")]], alternatives={(0, 0): others})

    assert (not compare(grid(found), grid(truth)).wrong) == is_right


@pytest.mark.slow
def test_a_pinned_cell_gets_no_rebus_and_a_given_one_is_used(prepare):
    puzzle, library = prepare(REBUSES)
    given = replace(puzzle, grid=replace(puzzle.grid, given=[(8, 7)]))
    solution = library.solve(given, pins={"1A": "?C??"})
    assert solution.grid[0, 1] == Cell(letters="C")
    assert solution.rebuses == {at: run for at, run in REBUSES.items() if at != (0, 1)}
    assert (solution.confidence[8][7], solution.confidence[1][6] < 0.95) == (1, True)


@pytest.mark.slow
def test_answers_that_are_no_words_are_reported_as_a_trick(prepare, cli, tmp_path):
    puzzle, _ = prepare()
    write_crossword(puzzle, path := tmp_path / "puzzle.ipuz")
    pins = [
        f"--pin={name}={answer[::-1]}" for name, answer in puzzle.entries.items() if "A" in name
    ]
    assert "may have a trick" in cli("crossword", "solve", str(path), *pins).stderr


def test_a_rebus_can_be_pinned(prepare):
    puzzle, library = prepare({(0, 1): "XQJ"})
    solution = library.solve(puzzle, pins={"1A": "?{xqj}??", "2D": "X????"})
    assert (solution.grid, solution.confidence[0][1]) == (puzzle.grid, 1)
    with pytest.raises(InputError, match="2D has XQ where another pin has XQJ"):
        library.solve(puzzle, pins={"1A": "?{xqj}??", "2D": "{xq}????"})


class Absolute:
    """A scorer that rules out every answer."""

    def score(self, questions):
        return [[float("-inf")] * len(answers) for _, answers in questions]

    def first_words(self, clues):
        return ["A", "B"], [[0, float("-inf")]] * len(clues)


def test_an_impossible_answer_leaves_the_confidences_numbers(prepare):
    puzzle, library = prepare()
    solution = library.solve(puzzle, model=Absolute())
    assert all(0 <= cell <= 1 for row in solution.confidence for cell in row)
    with pytest.raises(TypeError, match="load_language_model"):
        library.solve(puzzle, model="gpt2")


def test_a_word_that_leaves_the_users_list_leaves_the_answers(prepare, monkeypatch):
    def best_with(own):
        monkeypatch.setattr(indexing, "load_words", lambda personal: own if personal else LISTED)
        return ClueLibrary().search("Anything", "QZX???")[0].answer

    prepare()
    assert best_with(LISTED | WordList(["qzxjkw"])) == "QZXJKW" != best_with(LISTED)
