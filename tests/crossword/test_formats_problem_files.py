"""Reading a file to fill: telling JSON problems from crosswords, and erasing finished puzzles."""

import gzip

import pytest

from wordlace.crossword import Crossword, Problem, write_crossword
from wordlace.crossword.formats.problem_files import read_problem_file

FINISHED = Crossword("CAT", {"1A": "Pet"}, title='"slots": 3')


def read(path, keep_letters=False):
    content, _, was_erased = read_problem_file(path, keep_accents=False, keep_letters=keep_letters)
    return content, was_erased


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_json_problem_is_recognised(tmp_path, encoding):
    (tmp_path / "a").write_text('{"slots": [3]}', encoding)
    assert read(tmp_path / "a") == (Problem.from_json({"slots": [3]}), False)
    (tmp_path / "b").write_bytes(gzip.compress((tmp_path / "a").read_bytes()))
    assert read(tmp_path / "b") == read(tmp_path / "a")


@pytest.mark.parametrize("name", ["a.ipuz", "a.puz", "a.xd"])
def test_a_finished_puzzle_is_erased_unless_its_letters_are_kept(tmp_path, name):
    write_crossword(FINISHED, tmp_path / name)
    assert read(tmp_path / name) == (Crossword("...", title=FINISHED.title), True)
    assert read(tmp_path / name, keep_letters=True) == (FINISHED, False)


@pytest.mark.parametrize(("name", "text"), [("a.txt", "CAT"), ("a.puz", "CA.")])
def test_text_grids_and_unfinished_puzzles_keep_their_letters(tmp_path, name, text):
    write_crossword(text, tmp_path / name)
    assert read(tmp_path / name) == (Crossword(text), False)
