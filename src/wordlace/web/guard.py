"""Middleware that checks each request's origin and size, and adds security headers to responses.

Any page that the user visits can make the browser send requests here. The Host check stops DNS
rebinding, and the Origin and Sec-Fetch-Site checks stop cross-site request forgery.
"""

import asyncio
import ipaddress
import re
from collections.abc import Collection
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A saved page of the Times has about 1 MB, and grows by a third in base64.
MAX_BODY_BYTES = 4 * 2**20
BODY_TIMEOUT_SECONDS = 10.0

# How the names of the headers that proxies add begin.
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip", "cf-connecting-ip")
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_SECURITY_HEADERS = {
    "Content-Security-Policy": _CONTENT_SECURITY_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class _RefusedError(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        self.response = JSONResponse({"error": message}, status, {"Connection": "close"})


class RequestGuard:
    """ASGI middleware. It accepts requests for localhost, any IP address, and `host_names`."""

    def __init__(self, app: ASGIApp, host_names: Collection[str] = ()) -> None:
        self._app = app
        self._host_names = {"localhost", *(name.lower() for name in host_names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SECURITY_HEADERS)
            await send(message)

        async def replay_body() -> Message:
            return unread.pop() if unread else await receive()

        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        try:
            headers = Headers(scope=scope)
            self._check_host_and_origin(headers, is_api=scope["path"].startswith("/api/"))
            unread = [await _read_body(headers, receive)]
        except _RefusedError as refusal:
            await refusal.response(scope, receive, send_with_headers)
        else:
            await self._app(scope, replay_body, send_with_headers)

    def _check_host_and_origin(self, headers: Headers, is_api: bool) -> None:
        host = headers.get("host", "").lower()
        name = re.sub(r":\d+$", "", host)
        if name not in self._host_names and not _is_ip_address(name):
            raise _RefusedError(HTTPStatus.FORBIDDEN, "this server does not answer to that name.")
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        origin = f"http://{host}"
        if headers.get("origin", origin).lower() != origin or (is_api and is_foreign):
            raise _RefusedError(HTTPStatus.FORBIDDEN, "other sites may not use this server.")


def is_from_this_machine(scope: Scope) -> bool:
    """Whether a request came straight from the server's own machine.

    A proxy or a tunnel on this machine would pass for a local client. So no header may be a
    proxy's, and the Host must be this machine too. Such headers never vouch for a client.
    """
    headers = Headers(scope=scope)
    if not scope.get("client") or any(name.startswith(_PROXY_HEADERS) for name in headers):
        return False
    host = re.sub(r":\d+$", "", headers.get("host", "").lower()).strip("[]")

    def is_own(name: str) -> bool:
        is_loopback = _is_ip_address(name) and ipaddress.ip_address(name).is_loopback
        return is_loopback or name in ("localhost", scope["server"][0])

    return is_own(scope["client"][0]) and is_own(host)


def _is_ip_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name.removeprefix("[").removesuffix("]"))
    except ValueError:
        return False
    return True


async def _read_body(headers: Headers, receive: Receive) -> Message:
    too_large = f"a request may have at most {MAX_BODY_BYTES >> 20} MB."
    if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise _RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, too_large)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_TIMEOUT_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > MAX_BODY_BYTES:
                    raise _RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, too_large)
                if not message.get("more_body"):
                    return {"type": "http.request", "body": bytes(body)}
    except TimeoutError:
        pass
    raise _RefusedError(HTTPStatus.REQUEST_TIMEOUT, "the request did not arrive whole.")
