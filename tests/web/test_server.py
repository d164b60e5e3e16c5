import base64
import gzip
import http.client
import json
import shlex
import signal
import socket
import subprocess
import sys
from urllib.parse import urljoin, urlsplit

import pytest

import examples
import wordlace
from programs import find, posix_only
from wordlace.web import concurrency, guard

BOARD = {"board": "mrf-sna-opu-gci"}


def test_each_routes_example_works(api, times):
    document = api("openapi.json")
    for path, methods in document["paths"].items():
        body = None
        if "post" in methods:
            sent = methods["post"]["requestBody"]["content"]["application/json"]["schema"]
            fields = document["components"]["schemas"][sent["$ref"].split("/")[-1]]["properties"]
            body = {name: own["examples"][0] for name, own in fields.items() if "examples" in own}
        # These need a clue library, a stand-in for the list's server, and Hugging Face.
        if not path.endswith(("crossword/solve", "words/download", "model/size")):
            assert api(path.removeprefix("/api/v1/"), body)


def test_responses_match_the_library(api):
    counts = wordlace.count_solutions(**BOARD).counts
    assert api("count", BOARD)["counts"] == {str(n): str(count) for n, count in counts.items()}
    listed = api("list", BOARD | {"limit": 5, "exclude": ["forums"]})["solutions"]
    assert listed == list(map(list, wordlace.list_solutions(**BOARD, limit=5, exclude=["forums"])))


def test_a_saved_game_outlives_a_change_of_the_list(api):
    game = BOARD | {"played": ["FOSO"]}
    assert "not in the word list" in api("game/play", BOARD | {"word": "FOSO"})["refusal"]
    assert api("game/play", game | {"word": "ORCS"})["chain"] == ["FOSO", "ORCS"]
    assert api("game/hint", game)["words_left"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1", "Origin": "http://[::1]:1"}, 200),
        ({"Host": "wordlace.example"}, 403),
        ({"Host": "127.0.0.1.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Content-Type": "text/plain"}, 400),
    ],
)
def test_host_and_origin_checks(api, headers, status):
    assert ("error" in api("solve", BOARD, headers=headers, status=status)) == (status != 200)


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("solve", {"board": "/etc/hostname.txt"}, "board"),
        ("solve", BOARD | {"words": "my-list.txt"}, "'words'"),
        ("solve", {"board": "\ud800bc-def"}, "board"),
        ("solve", b"[" * 100_000, "body"),
        ("solve", b"{", "JSON"),
        ("list", BOARD | {"limit": 10**9}, "'limit'"),
        ("game/rate", BOARD | {"played": ["forums"]}, "not solved"),
        ("boards/read", {"content": "AAAA"}, "not a text file"),
        ("boards/read", {"content": base64.b64encode(gzip.compress(b" " * 2**23)).decode()}, "MB"),
        ("boards/make", {"shape": "9x9"}, "26"),
    ],
    ids=range(10),
)
def test_bad_requests_name_their_cause(api, route, body, cause):
    assert cause in api(route, body, status=400)["error"]


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"Content-Length: 9999999\r\n\r\n", b"413"),
        (b"Transfer-Encoding: chunked\r\n\r\n200\r\n" + b" " * 512 + b"\r\n", b"413"),
        (b"Content-Length: 10\r\n\r\n{", b"408"),
    ],
    ids=["long", "chunked", "slow"],
)
def test_a_request_is_limited_in_size_and_time(server, monkeypatch, rest, status):
    monkeypatch.setattr(guard, "MAX_BODY_BYTES", 500)
    monkeypatch.setattr(guard, "BODY_TIMEOUT_SECONDS", 0.2)
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 20) as client:
        client.sendall(b"POST /api/v1/solve HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert client.recv(12)[-3:] == status


def test_a_full_queue_rejects_requests(api, server, monkeypatch):
    monkeypatch.setattr(server.app.state.limits.quick, "_capacity", 0)
    assert "too many" in api("solve", BOARD, status=503)["error"]


@pytest.mark.parametrize(
    ("route", "body"), [("count", {}), ("game/review", {"played": ["forums", "scraping"]})]
)
def test_large_boards_are_counted_one_at_a_time(api, monkeypatch, route, body):
    with concurrency.large_count_lock(wordlace.Board.parse("abcde-fghij-klmno-pqrst")):
        assert api(route, BOARD | body)
        monkeypatch.setattr(concurrency, "_MAX_LETTERS_WITHOUT_LOCK", 11)
        monkeypatch.setattr(concurrency._LARGE_COUNT_LOCK, "_timeout", 0)
        assert "too many searches" in api(route, BOARD | body, status=503)["error"]


@posix_only
def test_the_command_serves_until_ctrl_c(cli):
    command = [sys.executable, "-m", "wordlace", "serve", "--port=0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            address = urlsplit(run.stdout.readline().strip())
            assert address.hostname == "127.0.0.1"
            assert "in use" in cli("serve", f"--port={address.port}", status=2).stderr
            searching, reading = (http.client.HTTPConnection(address.netloc) for _ in range(2))
            hard = {"board": "ab-cd-ef-gh-ij-kl-mn-op-qr-st-uv-wx-yz", "minimize": "letters"}
            searching.request(
                "POST", "/api/v1/solve", json.dumps(hard), {"Content-Type": "application/json"}
            )
            reading.request("GET", "/")
            assert "default-src 'none'" in reading.getresponse().headers["Content-Security-Policy"]
        finally:
            run.send_signal(signal.SIGINT)
        assert "Traceback" not in run.communicate(timeout=30)[1]
        assert run.returncode == 130
        searching.close()
        reading.close()


def test_the_example_in_the_docs(server):
    [line] = examples.commands("docs/http-api.md", "curl")
    _, address, *options = shlex.split(line)
    own = urljoin(server.url, urlsplit(address).path)
    answer = subprocess.check_output([find("curl", "curl"), "--fail", "--silent", own, *options])
    assert json.loads(answer)["counts"]["2"] == "76"
