"""One real scheduler with worker processes, on loopback, for all the tests here."""

import contextlib
import json
import os
import subprocess
import sys
import time

import pytest
from distributed import Client

from wordlace.cluster import Cluster

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Servers(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.workers = folder, []

    def start_scheduler(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
        self.wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        return self

    def start_worker(self):
        self.workers.append(self._start("worker", self.address, "--nthreads", "1", "--no-nanny"))

    def wait_until(self, condition):
        end = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < end
            time.sleep(0.02)

    def _start(self, *arguments):
        folders = {"DASK_TEMPORARY_DIRECTORY": str(self.folder), "WORDLACE_HOME": str(self.folder)}
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, env=os.environ | folders)
        self.enter_context(process)
        self.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with Servers(tmp_path_factory.mktemp("dask")) as servers:
        servers.start_scheduler()
        servers.start_worker()
        servers.start_worker()
        servers.client = servers.enter_context(Client(servers.address, set_as_default=False))
        servers.wait_until(lambda: len(servers.client.nthreads()) == 2)
        yield servers


@pytest.fixture(scope="module")
def cluster(servers):
    with Cluster(servers.address, patience=60) as cluster:
        yield cluster


@pytest.fixture
def without_workers(tmp_path):
    with Servers(tmp_path) as servers:
        yield servers.start_scheduler()
