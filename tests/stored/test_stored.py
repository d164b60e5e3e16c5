"""Files that users stored must open in every later release. Never edit a sample: add a folder."""

import json
import shutil
from pathlib import Path

import pytest

import wordlace
from clue_cases import PAST
from wordlace import WordList, crossword


@pytest.fixture(autouse=True)
def samples(home, monkeypatch):
    shutil.copytree(Path(__file__).with_name("1"), home, dirs_exist_ok=True)
    monkeypatch.chdir(home)


def test_personal_and_learned_words():
    words = wordlace.load_words()
    assert words.score("quokka") == 70
    assert [word in words for word in ("zorbing", "oxflog", "forums", "exile")] == [1, 1, 0, 0]


def test_the_default_crossword_list():
    assert set(crossword.load_words()) == {"CAT", "COW", "TEN", "WIN", "QUOKKA", "ZORBING"}


def test_a_problem():
    problem = crossword.Problem.from_json(json.loads(Path("problem.json").read_bytes()))
    assert crossword.fill(problem, WordList(["cow", "win"])).fill.entries["across"] == "WIN"


def test_a_checkpoint():
    star = {"slots": [2] * 3, "crossings": ["W0[0]=W1[0]", "W1[0]=W2[0]"]}
    problem, words = crossword.Problem.from_json(star), WordList(["ab", "ac", "ad", "ae", "be"])
    assert crossword.count_fills(problem, words, checkpoint="checkpoint.json").count == 24


def test_a_clue_library(few_listed):
    library = crossword.ClueLibrary()
    assert (len(library), library.search("Cinema picture", 5)[0].answer) == (len(PAST), "MOVIE")


def test_a_code():
    puzzle = wordlace.Puzzle.from_code("wl16hee0m69pjhhcefq3q8xcnknp3j2gdd7gm3d7qf")
    assert puzzle.reference == ("PUZZLE", "ENCROACHED")
    assert (puzzle.board.doubles, puzzle.board.min_length) == (True, 4)
