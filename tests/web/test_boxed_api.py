"""The routes under the Solve and Make pages."""

import json
import threading
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import wordlace
from wordlace.errors import OutOfTimeError
from wordlace.timing import Cancellation

BOARD = {"board": "mrf-sna-opu-gci"}


def wait_until(condition):
    for _ in range(2000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It never happened.")


def test_a_list_says_whether_it_was_cut(api):
    cut = api("list", {"board": "aei-rst-lno-cdp"})
    assert (cut["status"], cut["truncated"], len(cut["solutions"])) == ("complete", True, 100)
    total = wordlace.count_solutions(**BOARD).counts[2]
    whole, short = (api("list", BOARD | {"limit": limit}) for limit in (total, total - 1))
    assert (whole["truncated"], short["truncated"]) == (False, True)
    assert short["solutions"] == whole["solutions"][:-1]


@pytest.mark.parametrize("route", ["solve", "list"])
def test_the_official_answer_and_unlisted_words_are_marked(api, times, day, route):
    def marks(body):
        answer = api(route, body)
        return answer["reference"], answer["reference_is_official"], answer["unlisted"]

    puzzle = api("boards/times", {"day": "2024-03-09"})
    code, own_words = {"board": puzzle["code"]}, {"accepted": puzzle["accepted"]}
    assert marks(code | own_words | {"start": ["exile"]}) == (day["ourSolution"], True, ["EXILE"])
    assert marks(code | {"start": ["exile"]}) == (day["ourSolution"], False, [])
    assert marks(BOARD | {"include": ["foso", "forums"]}) == (None, False, ["FOSO"])


@pytest.mark.parametrize(
    "game",
    [
        {"board": "luy-krt-aoi-wnb", "played": ["unibrow"]},
        {"board": "knu-qer-yvi-gal", "played": ["quake"]},
        {"board": "knu-qer-yvi-gal", "played": ["quake"], "familiar": True},
        {"board": "knu-qer-yvi-gal", "played": ["quake"], "exclude": ["evangeliary"]},
    ],
)
def test_the_finish_is_the_one_that_the_hints_lead_to(api, game):
    found, hint = api("game/finish", game), api("game/hint", game | {"level": 100})
    assert (found["finish"][0], len(found["finish"])) == (hint["word"], hint["words_left"])
    assert bool(found["rare"]) == hint["needs_rare_word"]
    solved = {"board": game["board"], "played": game["played"] + found["finish"]}
    assert api("game/play", solved)["is_solved"]
    assert api("game/finish", solved)["finish"] == []


def test_a_board_that_is_a_letter_short_gets_a_remark(api, cli):
    assert api("boards/parse", BOARD)["remark"] is None
    remark = api("boards/parse", {"board": "mrf-sna-opu-gc"})["remark"]
    assert "letter missing" in remark
    assert remark in cli("solve", "mrf-sna-opu-gc").stderr


def test_a_made_board_names_its_unlisted_words(api):
    assert api("boards/make", {"chain": ["birthday", "yuong"]})["unlisted"] == ["YUONG"]
    assert api("boards/make", {"chain": ["birthday", "young"]})["unlisted"] == []


def test_companions_recur_only_when_none_is_left(api, server, monkeypatch):
    companions = ["FGHIJKL", "FHGIJKL", "FGHIJLK"]
    monkeypatch.setattr(server.app.state.resources, "words", wordlace.WordList(companions))
    used = []
    for _ in range(6):
        made = api("boards/make", {"chain": ["abcdef"], "used_companions": used[-3:]})
        used.append(made["reference"][1])
    assert sorted(used[:3]) == sorted(companions)
    assert used[3:] == used[:3]


def test_a_cancelled_make_without_a_timeout_is_no_bug():
    cancellation = Cancellation()
    cancellation.cancel()
    with cancellation, pytest.raises(OutOfTimeError):
        wordlace.make("gear", "reproduction")


@pytest.mark.parametrize("date", ["2026-01-05", "2027-01-05"])
def test_leaving_while_a_daily_loads_is_no_server_error(server, monkeypatch, date):
    enter = Cancellation.__enter__
    monkeypatch.setattr(Cancellation, "__enter__", lambda self: self.cancel() or enter(self))
    connection = HTTPConnection(urlsplit(server.url).netloc)
    body, headers = json.dumps({"date": date}), {"Content-Type": "application/json"}
    connection.request("POST", "/api/v1/boards/daily", body, headers)
    assert connection.getresponse().status in (200, 504)
    connection.close()


def test_a_hanging_times_holds_up_no_search_and_is_dropped_with_its_client(api, server, times):
    released, limits = threading.Event(), server.app.state.limits
    times.answer = lambda request: (released.wait(60), (404, b""))[1]
    clients = [HTTPConnection(urlsplit(server.url).netloc) for _ in range(5)]
    try:
        for client in clients:
            client.request(
                "POST", "/api/v1/boards/times", "{}", {"Content-Type": "application/json"}
            )
        wait_until(lambda: len(limits.download.admitted) == 5 and len(times.requests) == 2)
        assert api("solve", BOARD)["status"] == "solved"
        assert len(limits.download.admitted) == 5
        for client in clients:
            client.close()
        wait_until(lambda: not limits.download.admitted)
    finally:
        released.set()


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("solve", {}, "'board' is missing."),
        ("solve", {"board": 5}, "'board' must be text."),
        ("solve", {"board": "a" * 5001}, "'board' may have at most 5,000 characters."),
        ("solve", BOARD | {"start": ["a", 1]}, "item 2 of 'start' must be text."),
        ("solve", BOARD | {"start": "a"}, "'start' must be a list."),
        ("solve", BOARD | {"start": ["a"] * 1001}, "'start' may have at most 1,000 items."),
        ("solve", BOARD | {"minimize": "x"}, "'minimize' must be 'words' or 'letters'."),
        ("solve", b'{"board" 1}', "the request is not valid JSON, at character 10."),
        ("solve", b"[]", "the request's body must be a JSON object, sent as application/json."),
        ("list", BOARD | {"max_words": 0}, "'max_words' must be 1 or more."),
        ("list", BOARD | {"max_words": 2.5}, "'max_words' must be a whole number."),
        ("boards/read", {"content": "A"}, "'content' must be a file in base64."),
        (
            "boards/daily",
            {"date": "2026-02-30"},
            "'date' must be a real date with the year first, as 2025-07-31.",
        ),
    ],
    ids=range(13),
)
def test_an_invalid_request_gets_a_plain_sentence(api, route, body, message):
    assert api(route, body, status=400) == {"error": message}
