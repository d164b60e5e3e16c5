"""Puzzles to publish in tests, and a plain static host for them."""

import contextlib
import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import wordlace

MADE = wordlace.Puzzle(wordlace.Board.parse("vyq-fig-ote-xlu"), reference=("FOXGLOVE", "EQUITY"))


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", "default-src 'self'")
        self.send_header("Cache-Control", self.server.cache_control)
        super().end_headers()

    def log_message(self, *args):
        pass


@contextlib.contextmanager
def static_host(folder, cache_control="no-store"):
    """Serve a folder on loopback, under a strict content security policy. Yield its address.

    By default the browser may keep nothing, so that only the site's own copies work offline.
    """
    handler = functools.partial(_Handler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.cache_control = cache_control
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
