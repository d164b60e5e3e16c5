"""Checks a Dask scheduler's address, connects to it, and silences Dask's logging meanwhile."""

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

from wordlace.cluster.local import SILENT, local_cluster
from wordlace.cluster.scheduler import DaskClient
from wordlace.errors import ClusterError, InputError, quoted

LOCAL = "local"
_SECONDS_TO_CONNECT = 5


@contextlib.contextmanager
def connect(address: str, patience: float) -> Iterator[DaskClient]:
    """Connect to the scheduler at an address, or start one if the address is LOCAL."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(_silence_logs())
        if address == LOCAL:
            address = stack.enter_context(local_cluster())
        _check_address(address)
        client = _client(address)
        stack.callback(_disconnect, client)
        yield DaskClient(client, address, patience)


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
        _probe(address)
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            return Client(
                address, timeout=_SECONDS_TO_CONNECT, set_as_default=False, name="wordlace"
            )
    except Exception as error:  # Another kind of server could cause any error.
        raise ClusterError(
            f"no Dask scheduler answers at {quoted(address, 80)}. Check the address, and that "
            "it is running."
        ) from error


def _probe(address: str) -> None:
    """Fail unless a scheduler answers. Dask's Client would hang on, say, a dashboard's port."""
    answer: Future[object] = Future()

    async def ask() -> None:
        try:
            security = Security().get_connection_args("client")
            async with rpc(address, connection_args=security) as server:
                identity = await asyncio.wait_for(server.identity(), _SECONDS_TO_CONNECT)
            answer.set_result(identity["type"])
        except Exception as error:
            answer.set_exception(error)

    # Use a new thread, since the caller's may already run an event loop, as in a notebook.
    threading.Thread(target=asyncio.run, args=[ask()], daemon=True).start()
    if answer.result() != "Scheduler":
        raise ConnectionError(f"it is a {answer.result()}")


def _disconnect(client: Client) -> None:
    with contextlib.suppress(OSError):  # A scheduler that hangs must not hold up the exit.
        client.close(timeout=1)


@contextlib.contextmanager
def _silence_logs() -> Iterator[None]:
    """Silence Dask's loggers, since each failure already reaches the caller as an error."""
    names = ("distributed", "distributed.client", "tornado", "tornado.application")
    with contextlib.ExitStack() as stack:
        for logger in map(logging.getLogger, names):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(SILENT)
        yield
