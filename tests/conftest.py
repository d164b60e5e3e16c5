import gc
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from clue_cases import LISTED
from homes import fresh_home
from wordlace.cli.app import app

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=5000)
settings.load_profile("quick")


def pytest_make_parametrize_id(val, argname):
    """Zips and gzips hold the time, and every worker must give a test the same name."""
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test is slow if it starts a browser, a database server or a Dask scheduler."""
    for item in items:
        if {"browser", "postgresql", "servers", "without_workers"} & set(item.fixturenames):
            item.add_marker("slow")


def pytest_collection_finish():
    """Spare the garbage collector from scanning every imported library, again and again."""
    gc.freeze()


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, shared_cache, monkeypatch):
    """A fresh home for each test."""
    monkeypatch.setenv("WORDLACE_TIMES_URL", "no-network-in-tests")
    monkeypatch.setenv("WORDLACE_NEXUS_URL", "no-network-in-tests")
    monkeypatch.setenv("no_proxy", "*")
    with fresh_home(tmp_path_factory.mktemp("home"), shared_cache) as folder:
        monkeypatch.setenv("WORDLACE_HOME", str(folder))
        yield folder


@pytest.fixture
def write(tmp_path):
    """Write text, bytes or JSON to a file, and return its path as a string."""

    def write(content, name="file.txt"):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return write


@pytest.fixture
def cli():
    def run(*args, status=0, input=None):
        result = CliRunner().invoke(app, args, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def few_listed(monkeypatch):
    """A clue library learns from a few words, and not from the whole bundled list."""
    monkeypatch.setattr("wordlace.crossword.clues.indexing.load_words", lambda personal: LISTED)


@pytest.fixture
def day():
    """A made-up puzzle in the Times' form. It accepts OXFLOG, and refuses EXILE."""
    return {
        "printDate": "2024-03-09",
        "sides": ["VYQ", "FIG", "OTE", "XLU"],
        "par": 4,
        "ourSolution": ["FOXGLOVE", "EQUITY"],
        "dictionary": ["FOXGLOVE", "EQUITY", "OXFLOG", "GLOVE", "ELF", "FOX", "FOG", "EVOLVE"],
    }


class MockTimes(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        status, body = self.server.answer(self)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def times(monkeypatch, day):
    """A stand-in for the Times on loopback. Set its `answer` to change what it says."""
    with ThreadingHTTPServer(("127.0.0.1", 0), MockTimes) as server:
        server.requests = []
        server.answer = lambda request: (200, day | {"printDate": request.path[1:11]})
        server.handle_error = lambda *args: None
        monkeypatch.setenv("WORDLACE_TIMES_URL", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
