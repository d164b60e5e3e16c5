import contextlib
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlace import WordList, _native, load_words, solve
from wordlace.words import cache, merging
from wordlace.words.wordlist import compile_table

EXPECTED = {"CAT": 60, "DOG": 50}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLACE_HOME", str(tmp_path / "own"))
    return tmp_path / "own" / "cache" / "words"


@pytest.fixture
def path(write):
    return write("cat;60\ndog\n")


def test_a_warm_load_parses_nothing(path, folder, monkeypatch):
    load_words(path)
    monkeypatch.delattr(merging, "merge")
    assert dict(load_words(path).items()) == EXPECTED


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(path, write, folder):
    load_words(path)
    before = os.stat(path)
    write("cot;60\ndog\n")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert list(load_words(path)) == ["COT", "DOG"]


def test_corruption_of_any_byte_is_detected_and_repaired(path, folder):
    load_words(path)
    [file] = folder.iterdir()
    whole = file.read_bytes()
    flipped = [
        whole[:offset] + bytes([whole[offset] ^ 1]) + whole[offset + 1 :]
        for offset in range(len(whole))
    ]
    for damaged in [*flipped, b"", whole[:5], whole[:-1], whole + b"X\n"]:
        file.write_bytes(damaged)
        assert dict(load_words(path).items()) == EXPECTED
        assert file.read_bytes() == whole


def test_the_cache_of_another_list_is_not_used(path, write, folder):
    load_words(path)
    [ours] = folder.iterdir()
    load_words(write("elk", "other"))
    [theirs] = set(folder.iterdir()) - {ours}
    theirs.replace(ours)
    assert dict(load_words(path).items()) == EXPECTED


def test_a_list_loads_when_the_cache_is_unwritable(path, monkeypatch):
    monkeypatch.setenv("WORDLACE_HOME", os.path.join(path, "under-a-file"))
    assert dict(load_words(path).items()) == EXPECTED


def test_concurrent_writers_leave_one_valid_file(write, folder):
    words = {"".join(random.Random(seed).choices("ABCDEFGH", k=9)) for seed in range(3000)}
    path = write("\n".join(words))
    with ThreadPoolExecutor(8) as pool:
        assert all(set(loaded) == words for loaded in pool.map(load_words, [path] * 16))
    assert len(list(folder.iterdir())) == 1


def test_the_cache_evicts_files_beyond_its_limit(write, folder, monkeypatch):
    monkeypatch.setattr(cache, "_MAX_FILES", 3)
    for length in range(1, 7):
        load_words(write("a" * length))
    assert len(list(folder.iterdir())) == 3


@given(st.dictionaries(st.integers(0, 296), st.integers(0, 255), max_size=4), st.integers(0, 400))
def test_a_corrupt_table_is_refused_or_read_within_bounds(changes, size):
    buffer = bytearray(compile_table({"ABC": 1, "CDE": 2, "ÉÉÉ": 3}))
    for offset, byte in changes.items():
        buffer[offset] = byte
    with contextlib.suppress(ValueError):
        words = WordList._from_table(_native.WordTable(bytes(buffer[:size])))
        assert solve("a-b-c-d-e", words).playable <= len(words)
