"""Measures how far each command runs past its time limit on the largest inputs, and its memory.

docs/benchmarks.md has the method.
"""

import argparse
import json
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


def board_commands() -> Iterator[list[str]]:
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


def crossword_commands(folder: Path) -> Iterator[list[str]]:
    """The same for crosswords, on problems of the largest sizes, which it writes in `folder`."""
    rng, grid = random.Random(0), folder / "100x100.txt"
    rows = ("".join(".#"[(2 * row + at) % 7 == 0] for at in range(100)) for row in range(100))
    grid.write_text("\n".join(rows), encoding="utf-8")
    placed = ["".join(rng.choices("etaoinshr", k=8)) for _ in range(2500)]
    links = [f"W{at}[7] = W{at + 1}[0]" for at in range(4999)]
    problems = {
        "chain.json": {"slots": [8] * 5000, "crossings": links},
        "half-placed.json": {"slots": [8] * 2500 + placed, "crossings": links[:2499]},
        "no-grid.json": {"slots": [8] * 5000, "crossings": [*links, "W0[7] = W2[3]"]},
    }
    for name, problem in problems.items():
        (folder / name).write_text(json.dumps(problem), encoding="utf-8")
    for path in map(str, [grid, *map(folder.joinpath, problems)]):
        yield ["crossword", "count", path]
        yield ["crossword", "fill", path, "--threads", "256"]
        yield ["crossword", "fill", path, "--max-shared", "3", "--no-related"]
    yield ["crossword", "suggest", str(grid), "1A"]
    yield ["crossword", "design", "--size", "25"]
    yield ["crossword", "design", "--size", "35", "--style", "british"]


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
    parser.add_argument("--crosswords", action="store_true", help="in place of Letter Boxed")
    parser.add_argument("--only", default="", metavar="TEXT", help="the commands that have this")
    args = parser.parse_args()
    use_default_python()
    with tempfile.TemporaryDirectory() as scratch:
        if args.spliced:
            os.environ["WORDLACE_HOME"] = str(Path(scratch, "home"))
            args.words = Path(scratch, "words.txt")
            write_spliced_list(args.words, args.spliced)
        words = ["--words", str(args.words)] if args.words else []
        commands = list(crossword_commands(Path(scratch)) if args.crosswords else board_commands())
        peak_megabytes([WORDLACE, *commands[0], "--timeout", "0", *words])  # It compiles the list.
        rows = []
        for command in (each for each in commands if args.only in " ".join(each)):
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
