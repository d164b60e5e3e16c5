"""Times the fewest characters and counting against an earlier wordlace, and checks that they agree.

Both read one file: this version's bundled list. docs/benchmarks.md has the method.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

import wordlace
from boxed_methods import random_board
from timing import run, time_and_peak, use_default_python

TIME_LIMIT = 10
LARGE = ("aeiu-rstn-lmdp-ocgh", "aeiuy-rstnb-lmdpk-ocghw")
SMALL = ("mrf-sna-opu-gci", "aoc-tgb-ein-mrl", "vyq-fig-ote-xlu")

# Run by either version's Python: calls a function on each board, and prints the median seconds.
_WORKER = """
import json, statistics, sys, time, wordlace
file, name, options, repeats, boards = json.loads(sys.argv[1])
words, function = wordlace.load_words(file), getattr(wordlace, name)
for board in boards:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = function(board, words, **options)
        times.append(time.perf_counter() - start)
    if name == "solve":
        is_done, answer = result.ties_settled or result.status == "unsolvable", result.solution
    else:
        is_done, answer = result.status == "complete", dict(result.counts)
    print(json.dumps({"seconds": statistics.median(times), "done": is_done, "answer": answer}))
"""

Result = dict[str, Any]


def call(python: str, *request: object) -> list[Result]:
    """Run the worker in a new process."""
    output = run([python, "-c", _WORKER, json.dumps(request)])
    return list(map(json.loads, output.splitlines()))


def require_agreement(ours: list[Result], theirs: list[Result]) -> None:
    """Stop if two finished answers differ."""
    for own, other in zip(ours, theirs, strict=True):
        if own["done"] and other["done"] and own["answer"] != other["answer"]:
            sys.exit(f"The versions disagree: {own['answer']} and {other['answer']}.")


def fewest_characters(python: str, file: str, sides: int, size: int) -> list[Result]:
    """Solve 20 seeded boards of one shape, and print a summary."""
    boards = [str(random_board(sides, size, seed)) for seed in range(20)]
    results = call(python, file, "solve", {"minimize": "letters", "timeout": TIME_LIMIT}, 1, boards)
    times = [result["seconds"] for result in results]
    print(
        f"letters, {sides} sides of {size}, {'ours' if python == sys.executable else 'release'}: "
        f"{sum(result['done'] for result in results)} of 20 proved, with ties, in {TIME_LIMIT} s; "
        f"median {statistics.median(times):.3f} s, slowest {max(times):.2f} s, "
        f"total {sum(times):.2f} s.",
        flush=True,
    )
    return results


def letters(release: str, file: str) -> None:
    """The fewest characters on 5 sides of 4. A timeout counts as the limit."""
    ours, theirs = (fewest_characters(python, file, 5, 4) for python in (sys.executable, release))
    require_agreement(ours, theirs)
    ratios = [other["seconds"] / own["seconds"] for own, other in zip(ours, theirs, strict=True)]
    print(f"  Times as fast: median {statistics.median(ratios):.0f}, least {min(ratios):.1f}.")


def more_letters(_release: str, file: str) -> None:
    """The same on 6 sides of 4, where the release would only use up its time."""
    fewest_characters(sys.executable, file, 6, 4)


def count_small(release: str, file: str) -> None:
    """All lengths on boards of 12 letters, in process. The versions take five turns each."""
    turns = [
        [call(each, file, "count_solutions", {}, 100, SMALL) for each in (sys.executable, release)]
        for _ in range(5)
    ]
    require_agreement(*turns[0])
    for index, board in enumerate(SMALL):
        ours, theirs = (
            statistics.median(turn[version][index]["seconds"] for turn in turns)
            for version in (0, 1)
        )
        print(
            f"count {board}: {ours * 1e3:.2f} ms; release: {theirs * 1e3:.2f} ms; "
            f"{theirs / ours:.1f} times as fast."
        )


def count_large(release: str, file: str) -> None:
    """All lengths on boards of 16 and 20 letters, as whole processes."""
    for board in LARGE:
        ours, theirs = (
            [python, "-m", "wordlace", "count", board, "--words", file]
            for python in (sys.executable, release)
        )
        if run(ours) != run(theirs):
            sys.exit(f"The versions disagree on {board}.")
        own_time, own_peak = sorted(time_and_peak(ours) for _ in range(3))[1]
        their_time, their_peak = time_and_peak(theirs)
        print(
            f"count {board}: {own_time:.2f} s, {own_peak:.0f} MB; release: {their_time:.2f} s, "
            f"{their_peak:.0f} MB; {their_time / own_time:.1f} times as fast."
        )


ROWS = {
    "letters": letters,
    "more-letters": more_letters,
    "count-small": count_small,
    "count-large": count_large,
}


def main() -> None:
    """Run the chosen rows."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", help="the Python of an environment with the earlier version")
    parser.add_argument("--only", choices=ROWS, action="append", help="a row; by default all")
    args = parser.parse_args()
    use_default_python()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WORDLACE_HOME"] = str(Path(scratch, "home"))
        file = Path(scratch, "words.txt")
        words = wordlace.load_words().items()
        file.write_text("".join(f"{word};{score}\n" for word, score in words), encoding="utf-8")
        for python in (sys.executable, args.release):  # Each compiles the list into its cache.
            call(python, str(file), "solve", {}, 1, [])
        for row in args.only or ROWS:
            ROWS[row](args.release, str(file))


if __name__ == "__main__":
    main()
