"""Listens on a port, and runs the app until Ctrl-C."""

import errno
import ipaddress
import socket
from types import FrameType

import uvicorn

from wordlace.errors import InputError, quoted
from wordlace.web.app import create_app
from wordlace.web.resources import Resources


class Server(uvicorn.Server):
    """A server that listens from construction, so `url` may be opened before `serve_forever`."""

    def __init__(self, resources: Resources, host: str, port: int) -> None:
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        bound = ipaddress.ip_address(address)
        self.is_private = bound.is_loopback
        shown = "localhost" if bound.is_unspecified else f"[{host}]" if ":" in host else host
        self.url = f"http://{shown}:{port}/"
        machine = socket.gethostname()
        own_names = [] if self.is_private else [machine, f"{machine}.local"]
        self.app = create_app(resources, [host, *own_names])
        config = uvicorn.Config(
            self.app,
            log_level="warning",
            lifespan="off",
            ws="none",
            server_header=False,
            proxy_headers=False,
            limit_concurrency=1000,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    def serve_forever(self) -> None:
        """Handle requests until interrupted."""
        with self._socket:
            self.run([self._socket])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Cancel the searches, or the shutdown would wait for them."""
        self.app.state.limits.cancel_all()
        super().handle_exit(sig, frame)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use. If wordlace is already running, open "
                f"http://127.0.0.1:{port}/. If not, choose another with --port."
            ) from None
        raise InputError(
            f"cannot listen on {quoted(host)}, port {port}. Give an address of this machine, "
            "and a port from 1024."
        ) from None
    # Connections inherit this. Without it, a small response may wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
