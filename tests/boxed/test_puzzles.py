import contextlib
import datetime
import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlace
from wordlace import InputError, read_puzzle, read_puzzles
from wordlace.boxed.puzzle_files import puzzle_from_json

SAVED = {
    "json": lambda text: text,
    "indented": lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n"),
    "lower case words": lambda text: text.replace("FOXGLOVE", "foxglove").replace("VYQ", "vyq"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "array": lambda text: f"[{text}]",
    "page": lambda text: f"<!DOCTYPE html>\n<script>window.gameData = {text}</script><p>{{}}</p>",
    "minified page": lambda text: f"<script>f(window.gameData);window.gameData={text};</script>",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_puzzle_is_read_however_it_was_saved(form, day, write):
    puzzle = read_puzzle(write(SAVED[form](json.dumps(day))))
    assert str(puzzle.board) == "VYQ-FIG-OTE-XLU"
    assert puzzle.accepted == tuple(day["dictionary"])
    assert puzzle.reference == ("FOXGLOVE", "EQUITY")
    assert (puzzle.date, puzzle.par) == (datetime.date(2024, 3, 9), 4)
    assert "FOXGLOVE" not in repr(puzzle)


def test_a_puzzle_made_in_python_is_normalized_too():
    puzzle = wordlace.Puzzle(wordlace.Board.parse("a-b-c"), ["abc"], ["abc"])
    assert wordlace.solve(puzzle).solution == puzzle.reference == ("ABC",)


def test_several_puzzles_in_a_file(day, write):
    path = write(f"{json.dumps(day)}\n\n{json.dumps(day)}\n")
    assert len(read_puzzles(path)) == 2
    with pytest.raises(InputError, match="holds 2 puzzles"):
        read_puzzle(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no puzzle"),
        ("<html>Log in</html>", "holds no puzzle"),
        ('{\n"sides": ["AB",\n', "line 3: the JSON is broken"),
        ("[" * 100_000, "too deep"),
        ('{"id": 1}', 'needs "sides"'),
        ('{"sides": [1, 2]}', '"sides" must be a list'),
        ('{"sides": ["AB", "CD"]}\n{"sides": ["AB", "CA"]}', "line 2: the board has A more"),
        ('{"sides": ["AB", "CD"], "dictionary": ["A C"]}', "'A C' is not a word"),
    ],
    ids=range(8),
)
def test_a_bad_file_error_names_the_file_and_the_problem(content, message, write):
    with pytest.raises(InputError, match=f"file.txt.*{message}"):
        read_puzzle(write(content))


anything = st.recursive(st.none() | st.integers() | st.text(max_size=4), st.lists, max_leaves=5)


@given(st.dictionaries(st.sampled_from(["sides", "board", "dictionary", "printDate"]), anything))
def test_any_object_is_a_puzzle_or_an_input_error(value):
    with contextlib.suppress(InputError):
        assert puzzle_from_json({"sides": ["AB", "CD"]} | value).board.letters.isprintable()


def test_a_puzzle_uses_its_accepted_words_unfiltered_with_bundled_scores(day):
    wordlace.ban_words("equity")
    puzzle = puzzle_from_json(day | {"dictionary": [*day["dictionary"], "SHIT"]})
    words = puzzle.word_list()
    assert "SHIT" in words
    assert words.score("fox") == wordlace.load_words().score("fox") > words.score("oxflog")
    assert wordlace.solve(puzzle).solution == puzzle.reference
    assert wordlace.count_solutions(puzzle).playable == len(day["dictionary"])


def test_learning_makes_the_bundled_list_agree_with_the_puzzle(day, write):
    puzzle = puzzle_from_json(day)
    before = wordlace.count_solutions(
        puzzle.board, wordlace.load_words(allow_offensive=True)
    ).playable
    assert wordlace.learn(puzzle) == wordlace.LearnResult(accepted=8, refused=before - 7)
    words = wordlace.load_words()
    assert ("OXFLOG" in words, "EXILE" in words, "ZEBRA" in words) == (True, False, True)
    assert wordlace.count_solutions(puzzle.board) == wordlace.count_solutions(puzzle)
    assert wordlace.learn(puzzle) == wordlace.LearnResult(0, 0)
    assert list(wordlace.load_words(write("exile"))) == ["EXILE"]


def test_a_later_verdict_replaces_an_earlier_one(day):
    wordlace.learn(puzzle_from_json(day))
    wordlace.learn(puzzle_from_json(day | {"dictionary": ["EXILE"]}))
    words = wordlace.load_words()
    assert ("EXILE" in words, "FOX" in words, "OXFLOG" in words) == (True, False, False)


def test_learning_rejects_a_puzzle_without_words(day):
    with pytest.raises(InputError, match="nothing to learn"):
        wordlace.learn(puzzle_from_json({"sides": day["sides"]}))
