"""Past clues and definitions for an answer."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from wordlace import InputError
from wordlace.crossword import ClueLibrary, PastClue, define
from wordlace.crossword.clues.ingest.records import Record
from wordlace.crossword.clues.ingest.store import open_store

USES = [
    ("OREO", "Twistable treat", "2010-05-01"),
    ("OREO", "Dunked cookie", "1999-01-02"),
    ("OREO", "Dunked cookie", "2004-03-04"),
    ("OREO", "Dunked cookie", "2004"),
    ("OREO", "Red \x1b[31m velvet", ""),
    ("OREOS", "Snacks", "2001"),
    ("HOTWATER", "Trouble", "2001"),
]


@pytest.fixture
def library(tmp_path):
    path = str(tmp_path / "clues.sqlite")
    with open_store(path, create=True) as store:
        store.add(Record(*use) for use in USES)
        store.commit()
    return path


def test_past_clues_come_by_uses_and_then_by_date(library):
    assert ClueLibrary(library).clues_for("oreo") == [
        PastClue("Dunked cookie", 2, ("2004-03-04", "1999-01-02")),
        PastClue("Twistable treat", 1, ("2010-05-01",)),
        PastClue("Red \x1b[31m velvet", 1, ()),
    ]
    assert ClueLibrary(library).clues_for("Hot water") == [PastClue("Trouble", 1, ("2001",))]
    assert ClueLibrary(library).clues_for("ore") == []
    with pytest.raises(InputError, match="not a word"):
        ClueLibrary(library).clues_for("R2D2")


def test_a_released_library_serves_unchanged_without_numpy_or_an_index(tmp_path):
    stored = Path(__file__).parents[1] / "stored/1/clues.sqlite"
    copy = Path(shutil.copy(stored, tmp_path))
    with closing(sqlite3.connect(copy)) as connection:
        answer, clue = connection.execute("SELECT answer, clue FROM uses").fetchall()[0]
    script = "import sys; sys.modules['numpy'] = None; from wordlace.__main__ import main; main()"
    command = ["crossword", "clues", "for", answer, "--library", copy]
    assert clue in subprocess.check_output([sys.executable, "-c", script, *command], text=True)
    assert copy.read_bytes() == stored.read_bytes()
    assert list(tmp_path.iterdir()) == [copy]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("OBOES", {"oboe"}),
        ("geese", {"goose"}),
        ("HOTWATER", {"hot water"}),
        ("étude", {"etude"}),
        ("OSLO", {"Oslo"}),
        ("HOPING", {"hope"}),
        ("TALLER", {"tall"}),
        ("SEED", {"seed"}),
        ("NEWS", {"news"}),
        ("ZZZQ", set()),
        ("", set()),
    ],
)
def test_definitions_find_the_base_of_an_inflection_and_no_other_word(answer, words):
    assert {each.word for each in define(answer)} == words


def test_an_inflection_has_only_the_senses_that_inflect_so():
    assert {each.part_of_speech for each in define("BOOKED") if each.word == "book"} == {"verb"}
    assert "double-reed" in define("oboe")[0].text


def test_the_command_lists_clues_and_definitions(cli, library):
    text = cli("crossword", "clues", "for", "oreo", "--library", library).stdout
    assert text.startswith("OREO has 3 past clues, with 4 uses:\n   2  1999-2004   Dunked cookie\n")
    assert "oreo (noun): chocolate cookie" in text
    assert "\x1b" not in text
    run = cli("crossword", "clues", "for", "hot", "water", "--library", library, "--json")
    assert json.loads(run.stdout)["clues"] == [{"clue": "Trouble", "uses": 1, "dates": ["2001"]}]


def test_with_no_library_it_says_how_to_get_one_and_still_defines(cli):
    run = cli("crossword", "clues", "for", "oboe")
    assert "clues import" in run.stderr
    assert "double-reed" in run.stdout
    cli("crossword", "clues", "for", "oboe", "--library", "absent.sqlite", status=2)
    with pytest.raises(InputError, match="clues import"):
        ClueLibrary().clues_for("oboe")
