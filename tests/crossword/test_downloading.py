import json
import os
import threading

import pytest

import mock_nexus
from mock_nexus import CONTENT, ENTRIES, send
from wordlace import FetchError, InputError, StorageError
from wordlace.crossword import download_words, downloading, load_words, register_words
from wordlace.crossword.wordlists import registered_paths, uses_bundled_list


@pytest.fixture
def nexus(monkeypatch):
    with mock_nexus.serving(monkeypatch) as server:
        yield server


def stored(home):
    return {path.name: path.read_bytes() for path in home.iterdir() if path.is_file()}


def test_the_list_becomes_the_default_and_keeps_its_notice(nexus, home):
    nexus.answer = lambda request: send(request, b"3DTV;50\n" + CONTENT)
    assert uses_bundled_list()
    result = download_words("nexus")
    assert (result.entries, result.skipped, result.replaced) == (len(ENTRIES), 1, ())
    words = load_words()
    assert dict(words.items()) == dict.fromkeys(ENTRIES, 55)
    assert words.skipped == words.warnings == ()
    assert "# Copyright (c) 2021 Crossword-Nexus" in (home / "nexus.dict").read_text()
    assert (uses_bundled_list(), uses_bundled_list(personal=False)) == (False, True)


def test_getting_it_again_updates_it_and_keeps_the_other_defaults(nexus, write):
    paths = (download_words("nexus").path, write("ZAS;5\n"))
    register_words(*paths)
    nexus.answer = lambda request: send(request, CONTENT.replace(b";55", b";60"))
    assert download_words("nexus").replaced is None
    assert registered_paths() == paths
    assert (load_words().score("ban"), load_words().score("zas")) == (60, 5)


def test_getting_it_again_mends_a_default_that_has_lost_a_list(nexus, cli, write):
    paths = (download_words("nexus").path, write("ZAS;5\n"))
    register_words(*paths)
    os.remove(paths[1])
    assert "--get nexus" in cli("crossword", "words", status=2).stderr
    assert paths[1] in cli("crossword", "words", "--get", "nexus").stderr
    assert registered_paths() == paths[:1]


HALF = CONTENT[: CONTENT.index(b"PAN")]
CHUNKED = {"Transfer-Encoding": "chunked"}
FAILURES = {
    "missing": (b"", {"status": 404}, "HTTP 404"),
    "empty": (b"", {}, "not a scored word list"),
    "a page": (b"<html>\nSign in\n</html>", {}, "not a scored word list"),
    "binary": (bytes(range(256)), {}, "not a scored word list"),
    "no scores": (CONTENT.replace(b";55", b""), {}, "not a scored word list"),
    "other scores": (CONTENT.replace(b";55", b";0.5"), {}, "not a scored word list"),
    "mostly junk": (b"<p>\n" * 100 + CONTENT, {}, "not a scored word list"),
    "small": (b"CAT;50\n", {}, "too few entries: 1,"),
    "cut": (CONTENT[:-7], {"headers": {"Content-Length": len(CONTENT)}}, "cut short"),
    "cut chunks": (b"%x\r\n%s\r\n" % (len(CONTENT), CONTENT), {"headers": CHUNKED}, "cut short"),
    "cut with no length": (HALF, {"headers": {}}, "only part"),
    "cut in the last line": (CONTENT[:-4], {"headers": {}}, "only part"),
    "large": (CONTENT * 700, {"headers": {}}, "more than 1 MB"),
    "said to be large": (CONTENT, {"headers": {"Content-Length": 2**40}}, "more than 1 MB"),
}


@pytest.mark.parametrize(("body", "settings", "message"), FAILURES.values(), ids=FAILURES)
def test_a_bad_download_changes_nothing(nexus, home, monkeypatch, body, settings, message):
    monkeypatch.setattr(downloading, "_MAX_BYTES", 2**20)
    download_words("nexus")
    register_words()
    before = stored(home)
    nexus.answer = lambda request: send(request, body, **settings)
    with pytest.raises(FetchError, match=f"{message}.*Nothing was changed"):
        download_words("nexus")
    assert stored(home) == before


@pytest.fixture
def stalled(nexus):
    """The server sends half of the list, and then nothing."""
    finished = threading.Event()

    def stall(request):
        send(request, CONTENT[: len(CONTENT) // 2], headers={"Content-Length": len(CONTENT)})
        finished.wait()

    nexus.answer = stall
    yield
    finished.set()


def test_a_stalled_download_times_out(stalled, home):
    with pytest.raises(FetchError, match=r"within 0\.1 s"):
        download_words("nexus", timeout=0.1)
    assert not stored(home)


def test_progress_is_reported_and_an_interrupt_changes_nothing(stalled, home):
    def interrupt_halfway(progress):
        if progress.share == 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        download_words("nexus", timeout=20, progress=interrupt_halfway)
    assert not stored(home)


def test_a_list_that_cannot_be_made_the_default_is_not_kept(nexus, home, monkeypatch):
    def fail(paths):
        raise StorageError("the disk is full.")

    monkeypatch.setattr(downloading, "store_paths", fail)
    with pytest.raises(StorageError):
        download_words("nexus")
    assert not stored(home)


def test_nothing_is_downloaded_unless_asked(nexus, cli, write):
    cli("crossword", "words", write("cat\n"))
    assert "only one" in cli("crossword", "words", "--get", "nexus", "--reset", status=2).stderr
    with pytest.raises(InputError, match="Choose nexus"):
        download_words("lexus")
    assert not nexus.requests


def test_without_the_mock_a_test_has_no_address_to_reach(cli):
    assert "no-network-in-tests" in cli("crossword", "words", "--get", "nexus", status=2).stderr


def test_the_command_shows_the_terms_and_what_was_replaced(nexus, cli, write, home):
    mine = write("cat\n", "my list.txt")
    register_words(mine)
    result = cli("crossword", "words", "--get", "nexus")
    assert result.stdout == f"{len(ENTRIES)} entries, from {home / 'nexus.dict'}\n"
    for text in ("MIT License", f"It replaces {mine} as", f"crossword words '{mine}'"):
        assert text in result.stderr
    again = json.loads(cli("crossword", "words", "--get", "nexus", "--json").stdout)
    assert (again["files"], again["download"]["replaced"]) == ([str(home / "nexus.dict")], None)
