"""Load-tests the web app on loopback during a long fill. docs/benchmarks.md has the method."""

import argparse
import http.client
import json
import random
import statistics
import string
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.parse import urlsplit

from timing import WORDLACE

# An open 9 by 9 is neither filled nor refuted in any time that matters here.
ENDLESS_FILL = {"grid": [[{}] * 9] * 9, "timeout": 90}


def post(connection: http.client.HTTPConnection, route: str, body: object) -> int:
    """The status of one request, once its answer is read."""
    connection.request(
        "POST", f"/api/v1/{route}", json.dumps(body), {"Content-Type": "application/json"}
    )
    response = connection.getresponse()
    response.read()
    return response.status


def client(address: str, seed: int, seconds: float) -> list[tuple[int, float]]:
    """Solve random boards with no pause between. Returns each status with its time."""
    rng, results, end = random.Random(seed), [], time.perf_counter() + seconds
    consonants = sorted(set(string.ascii_lowercase) - set("aeiou"))
    with closing(http.client.HTTPConnection(address)) as connection:
        while (start := time.perf_counter()) < end:
            letters = rng.sample("aeiou", 4) + rng.sample(consonants, 8)
            rng.shuffle(letters)
            status = post(connection, "solve", {"board": "".join(letters)})
            results.append((status, time.perf_counter() - start))
    return results


def load(address: str, clients: int, seconds: float) -> str:
    """Run the clients at once, and summarise their errors and latencies."""
    with ThreadPoolExecutor(clients) as pool:
        runs = pool.map(lambda seed: client(address, seed, seconds), range(clients))
        results = [each for run in runs for each in run]
    percentiles = statistics.quantiles((1000 * taken for _, taken in results), n=100)
    p50, p95, p99 = (percentiles[rank - 1] for rank in (50, 95, 99))
    return (
        f"{len(results):,} requests, {sum(status != 200 for status, _ in results)} errors, "
        f"median {p50:.1f} ms, 95th percentile {p95:.1f} ms, 99th {p99:.1f} ms"
    )


def fill(address: str) -> None:
    """Ask for a fill, and wait for as long as the server runs."""
    with closing(http.client.HTTPConnection(address)) as connection, suppress(OSError):
        post(connection, "crossword/fill", ENDLESS_FILL)


def main() -> None:
    """Start a server, and run the load test."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    command = [str(WORDLACE), "serve", "--port=0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().strip() if server.stdout else "").netloc
            print("One client, idle server:", load(address, 1, 3))
            filling = threading.Thread(target=fill, args=[address])
            filling.start()
            figures = load(address, arguments.clients, arguments.seconds)
            if not filling.is_alive():
                raise SystemExit("The fill ended before the load did.")
            print(f"{arguments.clients} clients, beside a fill:", figures)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
