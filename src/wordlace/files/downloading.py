"""Downloads a file into memory, within limits of size and time."""

import contextlib
import http.client
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Callable

from wordlace import __version__
from wordlace.errors import FetchError

# Sockets reject an infinite time limit.
_MAX_TIMEOUT = 86_400
_CHUNK_BYTES = 2**16
_REPORT_INTERVAL_SECONDS = 0.1


class RefusedError(FetchError):
    """The server answered with an HTTP error `status`."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def download(
    url: str,
    sender: str,
    *,
    max_bytes: int,
    timeout: float,
    report: Callable[[int, int | None], None] | None = None,
) -> bytes:
    """Return the whole content at `url`, or raise FetchError with a message that names `sender`.

    `timeout` covers the whole download. `report` is called in this thread with the bytes so far
    and their total, if it is known. An exception from it abandons the download.
    """
    timeout = min(timeout, _MAX_TIMEOUT)
    deadline = time.monotonic() + timeout
    # A socket's timeout covers neither the DNS lookup nor a slow response, so use a thread.
    transfer = _Transfer(url, max_bytes, timeout)
    transfer.start()
    try:
        while transfer.is_alive() and (left := deadline - time.monotonic()) > 0:
            if report:
                report(len(transfer.data), transfer.total)
            transfer.join(min(left, _REPORT_INTERVAL_SECONDS))
        error = TimeoutError() if transfer.is_alive() else transfer.error
    finally:
        transfer.is_abandoned = True
    if isinstance(error, urllib.error.HTTPError):
        message = f"{sender} did not give out the file (HTTP {error.code})."
        raise RefusedError(message, error.code) from error
    if fault := _fault(transfer, error, sender):
        raise FetchError(fault) from error
    return bytes(transfer.data)


class _Transfer(threading.Thread):
    """Reads a response into `data`, until it ends, fails, grows too large or is abandoned."""

    def __init__(self, url: str, max_bytes: int, timeout: float) -> None:
        super().__init__(daemon=True)
        self.url, self.max_bytes, self.timeout = url, max_bytes, timeout
        self.data = bytearray()
        self.total: int | None = None
        self.error: Exception | None = None
        self.is_abandoned = False

    @property
    def is_too_large(self) -> bool:
        return max(len(self.data), self.total or 0) > self.max_bytes

    def run(self) -> None:
        try:
            self._read()
        except Exception as error:  # Whatever it is, partial data must not pass for the whole.
            self.error = error
            if isinstance(error, urllib.error.HTTPError):
                error.close()

    def _read(self) -> None:
        request = urllib.request.Request(
            self.url, headers={"User-Agent": f"wordlace/{__version__}"}
        )
        with urllib.request.urlopen(request, timeout=self.timeout) as response:
            with contextlib.suppress(ValueError):
                self.total = int(response.headers.get("Content-Length", ""))
            while not (self.is_abandoned or self.is_too_large):
                if not (chunk := response.read1(_CHUNK_BYTES)):
                    break
                self.data += chunk


def _fault(transfer: _Transfer, error: Exception | None, sender: str) -> str | None:
    """Why a transfer did not bring the whole file, or None if it did."""
    cause = error.reason if isinstance(error, urllib.error.URLError) else error
    if transfer.is_too_large:
        return f"{sender} sent more than {transfer.max_bytes >> 20} MB, the limit."
    if isinstance(cause, TimeoutError):
        verb = "finish sending" if transfer.data else "answer"
        return f"{sender} did not {verb} within {transfer.timeout:g} s."
    if error and not transfer.data and not isinstance(error, http.client.IncompleteRead):
        detail = getattr(cause, "strerror", None) or cause
        return f"cannot reach {sender} ({detail}). Are you offline?"
    if error or len(transfer.data) < (transfer.total or 0):
        return f"the download from {sender} was cut short."
    return None
