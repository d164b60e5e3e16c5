"""A stand-in on loopback for the server of the Crossword Nexus list."""

import contextlib
import itertools
import string
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from wordlace.crossword.downloading import LISTS

ENTRIES = ["".join(letters) for letters in itertools.product(string.ascii_uppercase, "AEO", "NST")]
CONTENT = "".join(f"{entry};55\n" for entry in ENTRIES).encode()


def send(request, body, *, status=200, headers=None):
    """Answer a request. Without `headers`, it states the true length."""
    request.send_response(status)
    for name, value in ({"Content-Length": len(body)} if headers is None else headers).items():
        request.send_header(name, str(value))
    request.end_headers()
    request.wfile.write(body)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.server.answer(self)

    def log_message(self, *args):
        pass


@contextlib.contextmanager
def serving(monkeypatch):
    """Serve a short list, and accept one so short. Set `answer` to change what the server does."""
    monkeypatch.setitem(LISTS, "nexus", LISTS["nexus"]._replace(min_entries=100))
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests = 0
        server.answer = lambda request: send(request, CONTENT)
        server.handle_error = lambda *args: None
        monkeypatch.setenv("WORDLACE_NEXUS_URL", f"http://127.0.0.1:{server.server_port}/list")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
