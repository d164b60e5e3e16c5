"""Rescoring, with scorers that stand in for a language model."""

import pytest

from clue_cases import PUZZLE, TABLE, Prefers
from wordlace import InputError
from wordlace.crossword import ClueLibrary, Crossword, Grid, write_crossword
from wordlace.crossword.clues.language.packing import TokenTrie


@pytest.fixture
def library(write, few_listed):
    library = ClueLibrary()
    library.add(write(TABLE))
    return library


@pytest.mark.parametrize("answer", ["LESS", "LOSS"])
def test_a_scorer_decides_a_close_call(library, answer):
    puzzle = Crossword(Grid(["...."]), {"1A": "Quux"})
    solution = library.solve(puzzle, pins={"1A": "L?SS"}, model=Prefers(answer))
    assert solution.entries["1A"].answer == answer


@pytest.mark.parametrize("clues", [("Defeat", "Fewer"), ("Fewer", "Defeat")])
def test_a_scorer_proposes_answers_to_a_small_library(library, clues):
    puzzle = Crossword(Grid(["....#...."]), dict(zip(["1A", "2A"], clues, strict=True)))
    solution = library.solve(puzzle, pins={"1A": "L?SS", "2A": "L?SS"}, model=Prefers())
    assert (solution.entries["1A"].answer == "LOSS") == (clues[0] == "Defeat")


def test_no_entry_appears_twice(library):
    puzzle = Crossword(Grid(["....#...."]), dict.fromkeys(["1A", "2A"], "Place for a boxing match"))
    solution = library.solve(puzzle, pins={"1A": "RING"})
    assert solution.entries["2A"].answer != "RING"


def test_a_reference_is_read_as_the_answer_it_names(library):
    scorer = Prefers()
    puzzle = Crossword(Grid(["....#...."]), {"1A": "Chain ___", "2A": "Like 1-Across"})
    library.solve(puzzle, pins={"1A": "MAIL"}, model=scorer)
    assert {question.clue for question in scorer.questions} == {"Like Mail"}


def test_a_model_needs_no_library_unless_one_is_named(few_listed, tmp_path):
    puzzle = Crossword(Grid(["...."]), {"1A": "Gradual decline in amount"})
    assert ClueLibrary().solve(puzzle, model=Prefers()).entries["1A"].answer == "LOSS"
    with pytest.raises(InputError, match="no clue library"):
        ClueLibrary(tmp_path / "typo.sqlite").solve(puzzle, model=Prefers())


def test_the_command_checks_its_input_before_it_loads_a_model(library, cli, tmp_path, monkeypatch):
    write_crossword(PUZZLE, path := str(tmp_path / "puzzle.ipuz"))
    monkeypatch.setattr("wordlace.extras.find_spec", lambda name: None)
    assert "wordlace[model]" in cli("crossword", "solve", path, "--model", status=2).stderr
    assert "no slot" in cli("crossword", "solve", path, "--model", "--pin=9A=A", status=2).stderr


def test_a_trie_shares_prefixes_and_hides_other_branches():
    trie = TokenTrie()
    assert [trie.add(text) for text in ([7, 8, 9], [7, 5], [7, 8])] == [[0, 1, 2], [0, 3], [0, 1]]
    assert trie.depths == [0, 1, 2, 1]
    assert [row.nonzero()[0].tolist() for row in trie.ancestors()] == [
        [0],
        [0, 1],
        [0, 1, 2],
        [0, 3],
    ]
