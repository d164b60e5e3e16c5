"""A real PostgreSQL server on loopback, in a folder of its own."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from programs import find

PASSWORD = "s3cret-w0rd"


def program(name):
    return find(name, "postgresql", f"/usr/lib/postgresql/*/bin/{name}")


@contextlib.contextmanager
def server():
    """Start a server and yield its URL. It refuses to run as root, so root runs it as nobody."""
    initdb, pg_ctl = program("initdb"), program("pg_ctl")
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(PASSWORD, encoding="utf-8")
        if user:
            shutil.chown(folder, user)
            shutil.chown(Path(folder, "password"), user)

        def run(*command):
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run(initdb, "data", "-Uplayer", "-Amd5", "--pwfile=password", "-N", "-EUTF8", "--no-locale")
        options = f"-h 127.0.0.1 -p {port} -c unix_socket_directories= -F"
        run(pg_ctl, "start", "-D", "data", "-l", "log", "-o", options)
        try:
            yield f"postgresql://player:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "stop", "-D", "data", "-m", "immediate")
