"""Reaches a scheduler, and keeps Dask from talking to the user."""

import asyncio
import contextlib
import logging
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import Future

from distributed import Client, Security, rpc
from distributed.comm.addressing import get_address_host_port
from distributed.versions import VersionMismatchWarning

from wordlace.cluster.link import Link
from wordlace.cluster.local import SILENT, local_cluster
from wordlace.errors import ClusterError, InputError, quoted

LOCAL = "local"
_SECONDS_TO_CONNECT = 5


@contextlib.contextmanager
def connect(address: str, patience: float) -> Iterator[Link]:
    """A link to the scheduler at an address, or to a new one for LOCAL."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(_quiet())
        if address == LOCAL:
            address = stack.enter_context(local_cluster())
        _check_address(address)
        client = _client(address)
        stack.callback(_leave, client)
        yield Link(client, address, patience)


def _check_address(address: str) -> None:
    try:
        host, port = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        raise InputError(
            f"{quoted(address)} is not a scheduler's address. Give tcp://HOST:PORT, or {LOCAL}."
        )


def _client(address: str) -> Client:
    try:
        _knock(address)
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            return Client(
                address, timeout=_SECONDS_TO_CONNECT, set_as_default=False, name="wordlace"
            )
    except Exception as error:  # Whatever else is listening there may answer anything.
        raise ClusterError(
            f"no Dask scheduler answers at {quoted(address, 80)}. Check the address, and that "
            "it is running."
        ) from error


def _knock(address: str) -> None:
    """Fail unless a scheduler answers. A client would wait for ever on, say, a dashboard's port."""
    answer: Future[object] = Future()

    async def ask() -> None:
        try:
            security = Security().get_connection_args("client")
            async with rpc(address, connection_args=security) as server:
                identity = await asyncio.wait_for(server.identity(), _SECONDS_TO_CONNECT)
            answer.set_result(identity["type"])
        except Exception as error:
            answer.set_exception(error)

    # On a thread, since the caller's may have an event loop already, as a notebook's does.
    threading.Thread(target=asyncio.run, args=[ask()], daemon=True).start()
    if answer.result() != "Scheduler":
        raise ConnectionError(f"it is a {answer.result()}")


def _leave(client: Client) -> None:
    with contextlib.suppress(OSError):  # A scheduler that hangs must not hold up the exit.
        client.close(timeout=1)


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """Each failure reaches the caller as one error, so Dask's own account of it is only noise."""
    names = ("distributed", "distributed.client", "tornado", "tornado.application")
    with contextlib.ExitStack() as stack:
        for logger in map(logging.getLogger, names):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(SILENT)
        yield
