"""The routes that change the server's list for crosswords."""

import pytest

import mock_nexus
from wordlace import crossword
from wordlace.web.guard import is_from_this_machine

pytestmark = pytest.mark.usefixtures("editable_list")

BAN = {"word": "quixotic", "action": "ban"}
PATTERN = {"grid": [[{"letters": letter.strip(".")} for letter in "QUI.OTIC"]]}


def test_a_ban_is_stored_and_takes_effect_at_once(api):
    assert api("crossword/fill", PATTERN)["status"] == "filled"
    assert api("crossword/words/edit", BAN)["score"] is None
    assert api("crossword/fill", PATTERN)["status"] == "unfillable"
    assert "quixotic" not in crossword.load_words()


@pytest.mark.slow
def test_the_nexus_list_becomes_the_default_and_takes_changes(api, monkeypatch):
    assert api("crossword/words")["can_download"]
    with mock_nexus.serving(monkeypatch) as nexus:
        got = api("crossword/words/download", {"name": "nexus"})
        nexus.answer = lambda request: mock_nexus.send(request, b"", status=500)
        api("crossword/words/download", {"name": "nexus"}, status=502)
    assert (got["total"], got["can_download"]) == (len(mock_nexus.ENTRIES), False)
    for change, score in (({"action": "add", "score": 9}, 9), ({"action": "forget"}, 55)):
        assert api("crossword/words/edit", {"word": "c a t"} | change)["score"] == score


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "for=127.0.0.1"},
        {"Via": "1.1 proxy"},
        {"Host": "192.0.2.1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Origin": "http://wordlace.example"},
    ],
)
def test_proxies_and_other_sites_may_change_nothing(api, home, headers):
    api("crossword/words/edit", BAN, headers=headers, status=403)
    api("crossword/words/download", {"name": "nexus"}, headers=headers, status=403)
    assert [path.name for path in home.iterdir()] == ["cache"]


@pytest.mark.parametrize(
    ("client", "host", "is_own"),
    [
        ("192.0.2.1", "192.0.2.1:1", True),
        ("::1", "[::1]:1", True),
        ("192.0.2.2", "localhost", False),
    ],
)
def test_another_device_is_told_from_the_servers_machine(client, host, is_own):
    scope = {
        "client": (client, 2),
        "server": ("192.0.2.1", 1),
        "headers": [(b"host", host.encode())],
    }
    assert is_from_this_machine(scope) == is_own


def test_a_change_that_could_have_no_effect_is_refused(api, server, monkeypatch):
    resources = server.app.state.resources
    monkeypatch.setattr(resources, "uses_default_list", False)
    refused = api("crossword/words/download", {"name": "nexus"}, status=400)
    assert "--crossword-words" in refused["error"]
    monkeypatch.setattr(resources, "load_crossword_words", None)
    assert "--no-personal" in api("crossword/words/edit", BAN, status=403)["error"]
