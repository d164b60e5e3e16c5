"""Checks and times the search methods. docs/benchmarks.md has the method."""

import argparse
import json
import random
import statistics
import string
import sys
from pathlib import Path

import wordlace
from timing import WORDLACE, peak_megabytes
from wordlace.boxed.search.settings import APPROXIMATE_METHODS, METHODS

SHAPES = ((4, 4), (5, 4), (6, 4), (13, 2))


def check_reference_rows(path: Path, lists: Path) -> bool:
    """Whether every exact method proves the fewest words of every row."""
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    all_correct = True
    print("Method | Fewest words | Proved | Median | Slowest")
    for method in METHODS:
        correct = proved = 0
        times = []
        for row in rows:
            words = wordlace.load_words(lists / f"{row['words']}.txt.gz", personal=False)
            board = wordlace.Board(row["board"].split("-"), row["doubles"], row["min_length"])
            result = wordlace.solve(board, words, method=method)
            correct += len(result.solution or ()) == (row["fewest_words"] or {"words": 0})["words"]
            proved += result.optimal or result.status == "unsolvable"
            times.append(result.seconds * 1e3)
        print(
            f"{method} | {correct} of {len(rows)} | {proved} | "
            f"{statistics.median(times):,.1f} ms | {max(times):,.1f} ms"
        )
        all_correct &= method in APPROXIMATE_METHODS or correct == proved == len(rows)
    return all_correct


def random_board(sides: int, size: int, seed: int) -> wordlace.Board:
    """Letters drawn uniformly from the alphabet, so that Q is as likely as E."""
    letters = "".join(random.Random(seed).sample(string.ascii_uppercase, sides * size))
    return wordlace.Board(tuple(letters[at : at + size] for at in range(0, len(letters), size)))


def large_boards(boards: int) -> None:
    """The default method on seeded random boards, with the bundled list."""
    words = wordlace.load_words(personal=False)
    print("Shape | Proved (unsolvable) | Ties settled | Median | Slowest | Memory")
    for sides, size in SHAPES:
        drawn = [random_board(sides, size, seed) for seed in range(boards)]
        results = [wordlace.solve(board, words, timeout=60) for board in drawn]
        unsolvable = sum(result.status == "unsolvable" for result in results)
        proved = unsolvable + sum(result.optimal for result in results)
        times = [result.seconds for result in results]
        memory = max(peak_megabytes([WORDLACE, "solve", str(b), "--no-personal"]) for b in drawn)
        print(
            f"{sides} sides of {size} | {proved} of {boards} ({unsolvable}) | "
            f"{sum(result.ties_settled for result in results)} | "
            f"{statistics.median(times):.3f} s | {max(times):.3f} s | {memory:.0f} MB"
        )


def main() -> None:
    """Run both benchmarks, and fail if an exact method is wrong."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="reference results, as JSON Lines")
    parser.add_argument("lists", type=Path, help="the folder of the word lists that they name")
    parser.add_argument("--boards", type=int, default=20, help="random boards of each shape")
    args = parser.parse_args()
    all_correct = check_reference_rows(args.reference, args.lists)
    large_boards(args.boards)
    sys.exit(not all_correct)


if __name__ == "__main__":
    main()
