"""A real server on loopback, and Chromium to drive it."""

import functools
import http.client
import json
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import wordlace
from clue_cases import TABLE
from homes import fresh_home
from programs import find, lacking
from wordlace import crossword
from wordlace.web.resources import Resources
from wordlace.web.server import Server

SIZES = {"phone": (390, 664), "laptop": (1366, 768)}
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]
TIMEOUT_MS = 20_000
# An address of the server's that runs no script.
IDLE = "/static/common/icon.svg"


@pytest.fixture(scope="module")
def server(tmp_path_factory, shared_cache):
    home = tmp_path_factory.mktemp("served")
    with fresh_home(home, shared_cache), pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDLACE_HOME", str(home))
        resources = Resources(
            words=wordlace.load_words(),
            crossword_words=crossword.load_words(),
            library=crossword.ClueLibrary(),
            load_crossword_words=crossword.load_words,
            load_words=wordlace.load_words,
        )
    server = Server(resources, "127.0.0.1", 0)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    yield server
    server.should_exit = True
    thread.join()


@pytest.fixture
def editable_list(server, monkeypatch):
    """The server gets its lists back after a test that changes them."""
    resources = server.app.state.resources
    monkeypatch.setattr(resources, "crossword_words", resources.crossword_words)
    monkeypatch.setattr(resources, "words", resources.words)


@pytest.fixture
def clue_library(server, few_listed, tmp_path, monkeypatch):
    """The server's clue library, which is empty until the test calls this."""
    library = server.app.state.resources.library
    monkeypatch.setattr(library, "path", str(tmp_path / "clues.sqlite"))
    (tmp_path / "past.tsv").write_text(TABLE, encoding="utf-8")
    return lambda: library.add(tmp_path / "past.tsv")


@pytest.fixture
def api(server):
    """Call a route, check the status, and return the JSON."""

    def call(route, body=None, *, status=200, headers=None):
        connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {"Content-Type": "application/json"} | (headers or {})
        try:
            connection.request("GET" if body is None else "POST", f"/api/v1/{route}", sent, headers)
            response = connection.getresponse()
            answer = response.read()
        finally:
            connection.close()
        assert response.status == status, answer
        return json.loads(answer)

    return call


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_MS)
    path = find("chromium", "chromium", "/usr/bin/chromium-browser", "/usr/bin/google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE + NO_GPU)


@pytest.fixture(params=SIZES)
def size(request):
    """A test runs at both sizes, unless it parametrises this itself."""
    return request.param


@pytest.fixture(scope="module")
def tabs(browser, server):
    """The one tab of each size. Opening a window takes longer than most tests do."""

    @functools.cache
    def tab_of(size):
        width, height = SIZES[size]
        context = browser.new_context(
            base_url=server.url,
            viewport={"width": width, "height": height},
            has_touch=size == "phone",
            is_mobile=size == "phone",
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(TIMEOUT_MS)
        return context.new_page()

    return tab_of


@pytest.fixture
def page(tabs, server, size):
    """A page with empty storage. A console error or a request to another host fails the test.

    The browser logs each status of 400 or more, so a test lists those it means to cause in
    `page.expected_statuses`. One that cuts connections sets `page.expected_failures`.
    """
    page, errors = tabs(size), []
    page.expected_statuses, page.expected_failures = [], False

    def on_console(message):
        is_expected = any(
            f"status of {status} " in message.text for status in page.expected_statuses
        ) or (page.expected_failures and "net::ERR_" in message.text)
        is_ours = not message.location["url"].endswith("favicon.ico")  # IDLE names no icon.
        if message.type in ("error", "warning") and is_ours and not is_expected:
            errors.append(message.text)

    def on_request(request):
        if not request.url.removeprefix("blob:").startswith(server.url):
            errors.append(request.url)

    if not page.url.endswith(IDLE):
        page.goto(IDLE)
    page.evaluate("localStorage.clear()")
    listeners = {
        "console": on_console,
        "pageerror": lambda error: errors.append(error),
        "request": on_request,
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield page
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    page.unroute_all(behavior="ignoreErrors")
    for other in page.context.pages[1:]:
        other.close()
    page.goto(IDLE)
    assert not errors


@pytest.fixture
def storage(page):
    """Add to the browser's local storage, and return all that it holds. Values are objects."""

    def store(values=None):
        texts = {key: json.dumps(value) for key, value in (values or {}).items()}
        held = page.evaluate("(texts) => ({ ...Object.assign(localStorage, texts) })", texts)
        return {key: json.loads(text) for key, text in held.items()}

    return store


@pytest.fixture
def audit(page):
    """Check the page with axe, in light and dark, and that it is no wider than the screen."""
    if not AXE.exists():
        lacking("axe is not installed. With Node.js, `npm ci` gets it.")

    def run():
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        for scheme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            page.emulate_media(color_scheme=scheme)
            settings = {"preload": False, "resultTypes": ["violations"], **only}
            found = page.evaluate("async (own) => (await axe.run(own)).violations", settings)
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert not [(each["id"], node["html"]) for each in serious for node in each["nodes"]]
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return run
