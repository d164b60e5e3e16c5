import csv
import gzip
import io
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from clue_cases import CLUES, PAST, PUZZLE, TABLE, with_letters
from wordlace import InputError, StorageError
from wordlace.crossword import ClueLibrary
from wordlace.crossword.clues.ingest import sources
from wordlace.crossword.formats.files import render_crossword

pytestmark = pytest.mark.usefixtures("few_listed")


def read(path):
    warnings = []
    records = [
        each for source in sources.find_sources([path], warnings.append) for each in source.read()
    ]
    return records, warnings


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


TABLES = {
    "plain": TABLE,
    "no heading": TABLE.partition("\n")[2],
    "gzip": gzip.compress(TABLE.encode()),
    "xd": "pubid\tyear\tanswer\tclue\n" + "".join(f"nyt\t1999\t{a}\t{c}\n" for a, c in PAST),
    "xd, no heading": "".join(f"nyt\t1999\t{a}\t{c}\n" for a, c in PAST),
    "dated": "".join(f"2001-02-03\t{n}\tAcross\t{c}\t{a}\n" for n, (a, c) in enumerate(PAST)),
    "csv": as_csv((clue, answer.lower()) for answer, clue in PAST),
    "semicolons": as_csv([["My clues"], [], ["Word", "Clue "], *PAST, ["", ""]], delimiter=";"),
    "excel text": as_csv([["Answer", "Clue"], *PAST], dialect="excel-tab").encode("utf-16"),
    "excel, two lines": as_csv(
        [(a, c.replace(" ", "\n", 1)) for a, c in PAST], dialect="excel-tab"
    ),
    "synonyms": as_csv([["Entry", "Hint", "Answer", "Clue"], *(["1A", "No", *p] for p in PAST)]),
    "all quoted": as_csv(PAST, dialect="excel-tab", quoting=csv.QUOTE_ALL),
    "typed": TABLE.replace("CAFE", "Café ").replace("WELLDONE", "well done").replace("\t", " \t "),
}


@pytest.mark.parametrize("name", ["clues.tsv", "clues"])
@pytest.mark.parametrize("kind", TABLES)
def test_every_dialect_of_table(write, kind, name):
    records, warnings = read(write(TABLES[kind], name))
    assert ([record[:2] for record in records], warnings) == (PAST, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cat,pet\ndog,friend\ncow,grazer\n", "cannot be told"),
        ("Dear diary\nToday it rained\n", "no columns"),
        ("Ann Lee,CAT,Pet\nBo Day,DOG,Best friend\nCy Orr,COW,Milk giver\n", "another column"),
        ("answer,clue\n", "no clues"),
        (zipped({"a.tsv.gz": gzip.compress(TABLE.encode())}), "inside a zip"),
        (zipped({"[Content_Types].xml": ""}), "Save it as CSV"),
        (zipped({"a.tsv": TABLE}, zipfile.ZIP_BZIP2), "unusual method"),
        (b"PK\x03\x04 and no more", "damaged zip"),
        (zipped({"a": zipped({"b": zipped({"c": zipped({"d.tsv": TABLE})})})}), "zips deep"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_named_with_its_cause(write, text, cause):
    with pytest.raises(InputError, match=f"bad.csv.*{cause}"):
        read(write(text, "bad.csv"))


def test_a_zip_that_unpacks_to_too_much_is_refused(write, monkeypatch):
    monkeypatch.setattr(sources, "_MAX_UNPACKED_BYTES", 10**6)
    with pytest.raises(InputError, match="Unpack it first"):
        read(write(zipped({str(n): "\n" * 10**5 for n in range(20)})))


def test_bad_rows_are_counted(write):
    records, [warning] = read(write(TABLE + "R2D2\tRobot\nLONE\n"))
    assert len(records) == len(PAST)
    assert f"2 of its rows, the first on line {len(PAST) + 2}" in warning


def test_a_clue_is_not_cut_at_a_bare_comma(write):
    records, [warning] = read(write("answer,clue\nEVENS,Two, four, six\nCAT,Pet,\n"))
    assert records == [("CAT", "Pet", "")]
    assert "line 2, for having too many fields" in warning


def test_a_sorted_table_needs_no_headings(write):
    answers = [first + second for first in "ABCDEFGHIJKLMNO" for second in "ABCDEFGHIJKLMNO"]
    rows = [(answer, f"Clue {n} for {answer}", "") for answer in answers for n in range(5)]
    assert read(write(as_csv(rows))) == (rows, [])


def test_a_table_saved_as_text_gets_the_table_readers_error(write):
    with pytest.raises(InputError, match="cannot be told"):
        read(write("cat\tpet\ndog\tfriend\ncow\tgrazer\n", "saved.txt"))


@pytest.mark.parametrize("letter", ["", "X"])
def test_a_puzzle_without_its_solution_is_refused(write, letter):
    with pytest.raises(InputError, match="locked or blanked out"):
        read(write(render_crossword(with_letters(lambda at: letter), "puz")[0], "contest.puz"))


def test_a_year_far_ahead_is_ignored(write):
    records, _ = read(write(render_crossword(replace(PUZZLE, title="Life in 2099"), "xd")[0]))
    assert records[0].date == ""


@pytest.mark.parametrize("format", ["puz", "acrosslite", "ipuz", "xd", "jpz"])
def test_every_format_of_puzzle(write, format):
    records, _ = read(write(render_crossword(PUZZLE, format)[0]))
    assert [record.clue for record in records] == list(CLUES.values())
    assert records[0] == ("MAIL", CLUES["1A"], "2024-03-09")


def test_folders_zips_repeats_and_bad_files(write, tmp_path):
    (tmp_path / "inner").mkdir()
    write(TABLE, "inner/clues.tsv")
    write(b"\0\1\2", "broken.puz")
    write("notes", ".hidden")
    write(
        zipped({"2024/a.jpz": render_crossword(PUZZLE, "jpz")[0], "__MACOSX/a.jpz": "x"}),
        "year.zip",
    )
    library = ClueLibrary(tmp_path / "library.sqlite")
    first, again = library.add(tmp_path), library.add(tmp_path)
    assert (first.files, first.added) == (2, len(PAST) + len(CLUES))
    assert (again.added, again.total, len(library)) == (0, first.added, first.added)
    assert ["broken.puz" in warning for warning in again.warnings] == [True]


def test_a_file_that_fails_midway_adds_nothing(write, monkeypatch):
    def read_table(text, name, warn, read=sources.read_table):
        yield from read(text, name, warn)
        if name.endswith("a.csv"):
            raise InputError("it broke off")

    monkeypatch.setattr(sources, "read_table", read_table)
    result = ClueLibrary().add(write("answer,clue\nCAT,Pet 1\n", "a.csv"), write(TABLE))
    assert (result.files, result.total) == (1, len(PAST))
    assert "broke off" in result.warnings[0]


KILLED = """
import os, sys
from wordlace.crossword import ClueLibrary
from wordlace.crossword.clues.ingest import store
store._CACHE_KILOBYTES = 16  # So that the file itself is half written.
die = lambda progress: progress.count == 20_000 and os._exit(9)
ClueLibrary(progress=die).add(sys.argv[1])
"""


def test_a_killed_import_leaves_the_library_whole(write, home):
    library = ClueLibrary()
    library.add(write(TABLE))
    large = write(TABLE + "".join(f"WORD\tClue {n}\n" for n in range(30000)), "large.tsv")
    assert subprocess.run([sys.executable, "-c", KILLED, large]).returncode == 9
    assert (home / "clues.sqlite-journal").exists()
    assert len(library) == len(PAST)
    assert library.search("Cinema picture", 5)[0].answer == "MOVIE"


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-99], bytes.swapcase])
def test_a_damaged_index_is_rebuilt(write, home, damage):
    ClueLibrary().add(write(TABLE))
    index = home / "clues.sqlite.index"
    index.write_bytes(damage(index.read_bytes()))
    assert ClueLibrary().search("Cinema picture", 5)[0].answer == "MOVIE"


def test_a_small_index_is_compressed_and_may_be_damaged_within(write, home):
    ClueLibrary().add(write(TABLE))
    index = home / "clues.sqlite.index"
    data = index.read_bytes()
    assert len(data) < 500_000
    index.write_bytes(data[:2000] + bytes(len(data) - 10_000) + data[-8000:])
    assert ClueLibrary().search("Cinema picture", 5)[0].answer == "MOVIE"


def test_an_index_of_an_older_format_is_rebuilt(write, home):
    ClueLibrary().add(write(TABLE))
    path = home / "clues.sqlite.index"
    with np.load(path) as file:
        arrays = dict(file)
    revision = str(arrays["stamp"]).split()[-1]
    arrays["stamp"] = f"wordlace clue index 1 {revision}"
    arrays[".neighbours.answers"][:] = 0
    with path.open("wb") as file:
        np.savez(file, **arrays)
    assert ClueLibrary().search("Cinema picture", 5)[0].answer == "MOVIE"
    with np.load(path) as file:
        assert file[".neighbours.answers"].any()


def test_a_library_in_a_read_only_folder_opens_without_its_index(write, home, monkeypatch):
    ClueLibrary().add(write(TABLE))
    monkeypatch.setattr("os.access", lambda path, mode: False)  # Modes do not bind root.
    assert ClueLibrary().search("Cinema picture", 5)
    (home / "clues.sqlite.index").unlink()
    assert ClueLibrary().search("Cinema picture", 5)[0].answer == "MOVIE"
    assert not (home / "clues.sqlite.index").exists()


def test_an_import_into_a_locked_library_fails_quickly(write, tmp_path):
    with closing(sqlite3.connect(tmp_path / "busy.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        start = time.monotonic()
        with pytest.raises(StorageError, match="another command"):
            ClueLibrary(tmp_path / "busy.db").add(write(TABLE))
        assert time.monotonic() - start < 4.5


def test_an_open_library_sees_what_another_adds(write):
    library = ClueLibrary()
    library.add(write(TABLE))
    ClueLibrary().add(write("answer,clue\nQUOKKA,Smiling marsupial\n"))
    assert library.search("Smiling marsupial", 6)[0].answer == "QUOKKA"


def test_another_file_is_never_taken_for_a_library(write, tmp_path):
    table, other, newer = write(TABLE), tmp_path / "other.db", tmp_path / "newer.db"
    ClueLibrary(newer).add(table)
    for path, statement in ((other, "CREATE TABLE mine (n)"), (newer, "PRAGMA user_version = 2")):
        with closing(sqlite3.connect(path)) as database:
            database.execute(statement)
    for path, cause in (
        (tmp_path / "file.txt", "not a clue"),
        (other, "not a clue"),
        (newer, "newer"),
    ):
        before = path.read_bytes()
        with pytest.raises(InputError, match=cause):
            ClueLibrary(path).add(table)
        assert path.read_bytes() == before
    with pytest.raises(StorageError):
        ClueLibrary(tmp_path / "no" / "folder.db").add(table)
