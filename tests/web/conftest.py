"""A real server on loopback, and Chromium to drive it."""

import http.client
import json
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import wordlace
from programs import find, lacking
from wordlace import crossword
from wordlace.web.resources import Resources
from wordlace.web.server import Server

SIZES = {"phone": (390, 664), "laptop": (1366, 768)}
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def server(tmp_path_factory, shared_cache):
    home = tmp_path_factory.mktemp("served")
    (home / "cache").mkdir()
    (home / "cache" / "words").symlink_to(shared_cache, target_is_directory=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDLACE_HOME", str(home))
        resources = Resources(
            words=wordlace.load_words(),
            crossword_words=crossword.load_words(),
            library=crossword.ClueLibrary(),
        )
    server = Server(resources, "127.0.0.1", 0)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    yield server
    server.should_exit = True
    thread.join()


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
    from playwright.sync_api import sync_playwright

    path = find("chromium", "chromium", "/usr/bin/chromium-browser", "/usr/bin/google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture(params=SIZES)
def size(request):
    """A test runs at both sizes, unless it parametrises this itself."""
    return request.param


@pytest.fixture
def page(browser, server, size):
    """It fails the test on a console error, or on a request to anywhere else.

    The browser logs each status of 400 or more, so a test lists those it means to cause in
    `page.expected_statuses`.
    """
    width, height = SIZES[size]
    context = browser.new_context(
        base_url=server.url,
        viewport={"width": width, "height": height},
        has_touch=size == "phone",
        is_mobile=size == "phone",
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.set_default_timeout(20_000)
    page, faults = context.new_page(), []
    page.expected_statuses = []

    def heed(message):
        is_meant = any(f"status of {status} " in message.text for status in page.expected_statuses)
        if message.type in ("error", "warning") and not is_meant:
            faults.append(message.text)

    def watch(request):
        if not request.url.removeprefix("blob:").startswith(server.url):
            faults.append(request.url)

    page.on("console", heed)
    page.on("pageerror", faults.append)
    context.on("request", watch)
    yield page
    context.close()
    assert not faults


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
            grave = [each for each in found if each["impact"] in ("serious", "critical")]
            assert not [(each["id"], node["html"]) for each in grave for node in each["nodes"]]
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return run
