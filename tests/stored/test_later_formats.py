"""A file that a later release stored is never written to."""

import numpy as np
import pytest

from clue_cases import TABLE
from wordlace import StorageError, crossword
from wordlace.words import personal

LATER = "# wordlace: added words, as WORD or WORD;SCORE (format 2)\nZZZQ;70;tag\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("added.txt", "words add zzzq --score 9"),
        ("added.txt", "words ban zzzq"),
        ("banned.txt", "words add zzzq"),
        ("times-accepted.txt", "words forget zzzq"),
        ("times-refused.txt", "words forget --learned"),
        ("crossword-lists.txt", "crossword words --reset"),
        ("crossword-lists.txt", "crossword words LIST"),
        ("nexus.dict", "crossword words --get nexus"),
    ],
)
def test_a_text_file(file, command, encoding, cli, home, write, monkeypatch):
    monkeypatch.setattr("wordlace.crossword.downloading.download", pytest.fail)
    (home / file).write_text(LATER, encoding=encoding)
    arguments = [write("cat") if each == "LIST" else each for each in command.split()]
    assert "newer wordlace: it has format 2" in cli(*arguments, status=2).stderr
    assert (home / file).read_text(encoding=encoding) == LATER
    assert {each.name for each in home.glob("*.txt")} <= {file}


def test_learning_writes_neither_file(home):
    (home / "times-refused.txt").write_text(LATER)
    with pytest.raises(StorageError, match="newer wordlace"):
        personal.record_verdicts({"CAT"}, {"DOG"})
    assert not (home / "times-accepted.txt").exists()


def test_a_clue_index(few_listed, write, tmp_path):
    library, index = crossword.ClueLibrary(tmp_path / "a.sqlite"), tmp_path / "a.sqlite.index"
    library.add(write(TABLE))
    with index.open("wb") as file:
        np.savez(file, stamp="wordlace clue index 99 revision")
    before = index.read_bytes()
    assert library.search("Cinema picture", 5)[0].answer == "MOVIE"
    assert index.read_bytes() == before
