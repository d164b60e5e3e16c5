import contextlib
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlace import InputError, load_words
from wordlace.files.text import decode
from wordlace.words import reader

CLEAN = "cat;60\ncafé;45\ndog\n"
EXPECTED = {"CAFE": 45, "CAT": 60, "DOG": 50}
FORMS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "upper case": CLEAN.upper(),
    "gzip": gzip.compress(CLEAN.encode()),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-le": CLEAN.encode("utf-16-le"),
    "utf-16-be": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "gzip of utf-16": gzip.compress(CLEAN.encode("utf-16")),
    "cp1252": CLEAN.encode("cp1252"),
    "decomposed": CLEAN.replace("é", "e\u0301"),
    "comments": "# mine\n\n cat ; 60 # a pet\n// more\n\tcafé;45\t\ndog  # loyal, too\n\n",
    "non-breaking spaces": "cat\u00a0;60\ncafé;\u00a045\ndog\u00a0",
    "tsv": CLEAN.replace(";", "\t"),
    "csv": CLEAN.replace(";", ","),
    "spaces": CLEAN.replace(";", "  "),
    "decimals": "cat;59,5\ncafé;45.0\ndog;",
    "exponents": "cat;6.0E+01\ncafé;４５\ndog",
    "header": "Word,Score\ncat,60\ncafé,45\ndog,\n,\n",
    "loose header": "Word,Score (0-100)\ncat,60\ncafé,45\ndog",
    "inch marks": 'cat;60;"Meow\ncafé;45;12"\ndog',
    "excel": 'sep=;\n"word";"score"\n"cat";"60"\n"café";"45"\n"dog";""\n',
    "score first": "score\tword\n60\tcat\n45\tcafé\n\tdog\n",
    "more columns": 'id,entry,clue,score\n1,cat,"A, b",60\n2,café,"Two\nlines",45\n3,dog,x,\n',
    "notes after the score": "cat;60;a pet, furry\ncafé;45;12\ndog",
    "a lower duplicate": CLEAN + "Cat;10\ncafe;5\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_list_reads_the_same_however_it_was_saved(form, write):
    words = load_words(write(FORMS[form]))
    assert dict(words.items()) == EXPECTED
    assert words.skipped == ()


def test_skipped_lines_are_counted_by_reason_cold_or_warm(write):
    lines = ["cat", "don't", "dog;many", "ice cream", "elk;101", "x" * 65, "7;emu"]
    path = write("\n".join(lines))
    for _ in range(2):
        words = load_words(path)
        assert list(words) == ["CAT"]
        assert [(s.file, s.lines, s.first_line) for s in words.skipped] == [
            (path, count, line) for count, line in [(2, 2), (1, 3), (1, 5), (1, 6), (1, 7)]
        ]
        assert "not a number" in words.skipped[1].reason


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,freq\ncat,10\n", "no column is headed 'score'"),
        ("cat,0.93\ndog,0.2\n", "rounds to 0 or 1"),
        ("świat\nkot\n".encode("cp1250"), "read as Western European"),
        (CLEAN.encode() + "café;45".encode("cp1252"), "read as Western European"),
    ],
)
def test_a_possible_misreading_is_reported_cold_or_warm(content, message, write):
    for _ in range(2):
        [warning] = load_words(write(content)).warnings
        assert message in warning


def test_title_rows_are_skipped_and_reported(write):
    words = load_words(write("Favourites\n\nword,score\ncat,60\n"))
    assert (list(words), words.skipped[0].reason) == (["CAT"], "above the header")


def test_a_lone_word_at_the_top_is_a_heading_only_in_a_table(write):
    assert list(load_words(write("word\ncat\n", "list.txt"))) == ["CAT", "WORD"]
    assert list(load_words(write("word\ncat\n", "list.csv"))) == ["CAT"]
    assert list(load_words(write("word;90\ncat;50\n", "list.csv"))) == ["CAT", "WORD"]


def test_russian_utf_16_needs_no_bom(write):
    assert list(load_words(write("собака\r\nкошка\r\n".encode("utf-16-le")))) == ["КОШКА", "СОБАКА"]


def test_a_stray_quote_consumes_no_other_line(write):
    assert list(load_words(write('cat;"60\ndog\nelk\n"emu\n'))) == ["CAT", "DOG", "ELK", "EMU"]


def test_later_files_win(write):
    words = load_words(write("cat;90\ndog;90\nelk;90", "a"), write("cat;10\ndog", "b"))
    assert dict(words.items()) == {"CAT": 10, "DOG": 50, "ELK": 90}


@pytest.mark.parametrize(
    ("word", "folded", "kept"),
    [
        ("niño", "NINO", "NIÑO"),
        ("œuf", "OEUF", "ŒUF"),
        ("łódź", "LODZ", "ŁÓDŹ"),
        ("straße", "STRASSE", "STRASSE"),
        ("йёж", "ЙЁЖ", "ЙЁЖ"),
        ("λόγος", "ΛΟΓΟΣ", "ΛΌΓΟΣ"),
        ("हिंदी", "हिंदी", "हिंदी"),
    ],
)
def test_accents_fold_unless_kept(word, folded, kept, write):
    assert list(load_words(write(word))) == [folded]
    assert list(load_words(write(word), keep_accents=True)) == [kept]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# nothing\n", "has no words"),
        ("cat,a pet\ndog,a pal\n", "line 1: 'cat,a pet'.*headed 'word'"),
        ("кошка\nсобака\n".encode("cp1251"), "unknown encoding. Save it as UTF-8"),
        (gzip.compress(b"cat\n" * 99)[:-6], "damaged gzip"),
        (b"PK\x03\x04 a workbook", "Office file"),
        (b"cat\0,60\ndog,50\n\n", "not a text file"),
        (bytes(range(256)), "not a text file"),
    ],
)
def test_an_unusable_file_is_named_with_a_remedy(content, message, write):
    with pytest.raises(InputError, match=f"file.txt.*{message}"):
        load_words(write(content))


def test_a_missing_file_or_a_folder_is_an_input_error(tmp_path):
    for path in (tmp_path / "absent", tmp_path):
        with pytest.raises(InputError, match="cannot read"):
            load_words(path)


def test_the_size_limit_holds_before_and_after_gzip(write, monkeypatch):
    monkeypatch.setattr("wordlace.files.reading.MAX_FILE_BYTES", 2**20)
    large = b"cat\n" * 2**19
    for content in (large, gzip.compress(large)):
        with pytest.raises(InputError, match="more than 1 MB"):
            load_words(write(content))


@given(st.binary() | st.text('ab9é;,\t "#\n\r\x0b\x85').map(str.encode))
def test_any_bytes_give_clean_words_or_an_input_error(data):
    with contextlib.suppress(InputError):
        for word, score in reader.parse(decode(data, "x"), "x").scores.items():
            assert word.split() == [word.upper()]
            assert score <= 100
