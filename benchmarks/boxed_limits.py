"""Measures how far each command runs past its time limit on the largest boards, and its memory.

docs/benchmarks.md has the method.
"""

import argparse
import os
import random
import string
import tempfile
from collections.abc import Iterator
from pathlib import Path

import wordlace
from timing import WORDLACE, peak_megabytes, time_and_peak, use_default_python
from wordlace.boxed.search.settings import METHODS

# With a side for each letter, nearly every word is playable.
ALPHABET = "-".join(string.ascii_lowercase)
TWENTY = "-".join("abcdefghiklmnoprstuy")


def commands() -> Iterator[list[str]]:
    """Each command that has a time limit, in the forms that take longest to set up."""
    yield ["solve", ALPHABET]
    yield ["solve", ALPHABET, "--minimize", "letters"]
    yield ["solve", ALPHABET, "--include", "quiz,jinx,waltz,vex,fjord,glyph"]
    yield ["solve", ALPHABET, "--certify"]
    yield ["solve", ALPHABET, "--method", "astar", "--bound", "lp"]
    for method in METHODS[1:]:
        yield ["solve", TWENTY if method == "bfs" else ALPHABET, "--method", method]
    yield ["compare", ALPHABET, "--method", "greedy"]
    yield ["list", ALPHABET]
    yield ["list", ALPHABET, "--max-words", "64", "--bridges"]
    yield ["list", ALPHABET, "--max-words", "6", "--limit", "100000", "--grouped"]
    yield ["count", TWENTY]
    yield ["count", TWENTY, "--max-words", "64", "--bridges"]
    yield ["hint", ALPHABET, "--familiar"]
    yield ["make", "--shape", "5x4", "--difficulty", "hard", "--unique"]
    yield ["make", "--shape", "4x4", "--difficulty", "hard"]
    yield ["make", "uncopyrightable", "--shape", "5x4", "--unique"]


def write_spliced_list(file: Path, size: int) -> None:
    """The bundled words, and parts of them spliced at random."""
    real = list(wordlace.load_words(personal=False))
    rng, words = random.Random(0), set(real)
    while len(words) < size:
        head, tail = rng.choice(real), rng.choice(real)
        words.add(head[: len(head) // 2 + 1] + tail[len(tail) // 2 :])
    file.write_text("\n".join(sorted(words)), encoding="utf-8")


def main() -> None:
    """Print a row for each command and limit, and then the worst."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timeout", type=float, action="append", help="by default 0.1 and 1")
    parser.add_argument("--words", type=Path, help="a list to use in place of the bundled one")
    parser.add_argument("--spliced", type=int, metavar="N", help="or a made-up list of N words")
    parser.add_argument("--only", default="", metavar="TEXT", help="the commands that have this")
    args = parser.parse_args()
    use_default_python()
    with tempfile.TemporaryDirectory() as scratch:
        if args.spliced:
            os.environ["WORDLACE_HOME"] = str(Path(scratch, "home"))
            args.words = Path(scratch, "words.txt")
            write_spliced_list(args.words, args.spliced)
        words = ["--words", str(args.words)] if args.words else []
        peak_megabytes([WORDLACE, "solve", "ab-cd", *words])  # This compiles the list.
        rows = []
        for command in (each for each in commands() if args.only in " ".join(each)):
            for limit in args.timeout or (0.1, 1):
                rows.append(measure([*command, "--timeout", str(limit)], words, limit))
        print(f"At worst: {max(rows)[0]:+.2f} s, {max(peak for _, peak in rows):.0f} MB.")


def measure(command: list[str], words: list[str], limit: float) -> tuple[float, float]:
    """Print and return the seconds that a whole process takes over its limit, and its megabytes."""
    taken, peak = time_and_peak([WORDLACE, *command, *words])
    late = taken - limit
    shown = " ".join(command).replace(ALPHABET, "A-Z").replace(TWENTY, "TWENTY")
    print(f"{late:+.2f} s {peak:5.0f} MB  {shown}", flush=True)
    return late, peak


if __name__ == "__main__":
    main()
