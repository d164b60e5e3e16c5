"""Times solving, listing and counting against other solvers. docs/benchmarks.md has the method."""

import argparse
import gzip
import importlib
import os
import random
import shlex
import shutil
import sys
import tempfile
import zlib
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import wordlace
from timing import (
    WORDLACE,
    Command,
    peak_megabytes,
    race,
    run,
    run_quietly,
    seconds,
    use_default_python,
)

TYPICAL = "mrf-sna-opu-gci"
RICH = "aoc-tgb-ein-mrl"


def report(work: str, ours: float, peer: str, theirs: float, more: str = "") -> None:
    """Print one comparison."""
    print(
        f"{work}: {ours * 1e3:,.2f} ms; {peer}: {theirs * 1e3:,.2f} ms; "
        f"{ours / theirs:.2f} of its time, {theirs / ours:,.2f} times its speed. {more}"
    )


def whole_process(args: argparse.Namespace) -> None:
    """One board from a cold process, against the start-up time of an empty click program."""
    for label, words in (("the given list", ["--words", args.words]), ("the bundled list", [])):
        solve: Command = [WORDLACE, "solve", TYPICAL, *words]
        baseline = [sys.executable, "-c", "import click"]
        ours, theirs = race(60, partial(run_quietly, solve), partial(run_quietly, baseline))
        memory = f"{peak_megabytes(solve):.0f} MB."
        report(f"solve with {label}", ours, "import click", theirs, memory)
    if args.solve_peer:
        solve = [WORDLACE, "solve", TYPICAL, "--words", args.words]
        peer = shlex.split(args.solve_peer.format(board=TYPICAL))
        ours, theirs = race(10, partial(run_quietly, solve), partial(run_quietly, peer))
        report("solve", ours, "peer", theirs)


def batch(args: argparse.Namespace) -> None:
    """All two-word solutions of many boards, against a peer run once per board."""
    boards = [puzzle.board for puzzle in wordlace.read_puzzles(args.days)]
    file = args.scratch / "boards.txt"
    file.write_text("".join(f"{board}\n" for board in boards))
    commands = [[*shlex.split(args.batch_peer), *board.sides] for board in boards]
    one: Command = [WORDLACE, "list", TYPICAL, "--words", args.words]
    plain: Command = [WORDLACE, "list", "--batch", file, "--words", args.words]
    listings = {"": plain, " --json": [*plain, "--json"]}
    *ours, start_up, theirs = race(
        15,
        *(partial(run_quietly, command) for command in (*listings.values(), one)),
        lambda: list(map(run_quietly, commands)),
    )
    for (form, listing), own in zip(listings.items(), ours, strict=True):
        checksum = f"Checksum {zlib.crc32(run(listing)):08x}."
        report(f"{len(boards)} boards{form}", own, "peer", theirs, checksum)
    report("the limit that start-up sets: one board", start_up, "peer", theirs)


def count(args: argparse.Namespace) -> None:
    """Counts of all lengths, against pmclaugh's listing to three words. Loading is left out."""
    sys.path.insert(0, args.count_peer)
    solver = importlib.import_module("letterboxed").LetterBoxed
    words = wordlace.load_words(args.words)
    for board in (TYPICAL, RICH):
        counting = partial(wordlace.count_solutions, board, words)
        with open(os.devnull, "w", encoding="utf-8") as silence, redirect_stdout(silence):
            listing = solver(board, args.plain_words, len_threshold=3).find_all_solutions
            (ours,), theirs = race(600, counting), seconds(listing)  # The peer takes seconds.
        report(f"count {board}", ours, "peer", theirs, f"Total {counting().total}.")


def long_list(args: argparse.Namespace) -> None:
    """Every solution of up to three words, as whole processes."""
    listing: Command = [WORDLACE, "list", RICH, "--max-words", "3", "--words", args.words]
    peer = shlex.split(args.list_peer.format(letters=RICH.replace("-", "")))
    ours, theirs = race(15, partial(run_quietly, listing), partial(run_quietly, peer))
    lines = [run(command).count(b"\n") for command in (listing, peer)]
    more = f"{lines[0]:,} lines and {lines[1]:,}; {peak_megabytes(listing):.0f} MB."
    report(f"list {RICH}", ours, "peer", theirs, more)


def tenfold_list(args: argparse.Namespace) -> None:
    """A list ten times the size: the real words, and halves of them spliced at random."""
    real = args.plain_words.read_text().split()
    rng, words = random.Random(0), set(real)
    while len(words) < 10 * len(real):
        head, tail = rng.choice(real), rng.choice(real)
        words.add(head[: len(head) // 2] + tail[len(tail) // 2 :])
    large = args.scratch / "large.txt"
    large.write_text("\n".join(sorted(words)))

    def clear_cache() -> None:
        shutil.rmtree(args.scratch / "home", ignore_errors=True)

    for verb, is_cold in (("solve", True), ("solve", False), ("count", False), ("list", False)):
        times, peaks = [], []
        for file in (args.plain_words, large):
            command: Command = [WORDLACE, verb, TYPICAL, "--words", file]
            runs = []
            for _ in range(6):
                if is_cold:
                    clear_cache()
                runs.append(seconds(partial(run_quietly, command)))
            if is_cold:
                clear_cache()
            times.append(min(runs[1:]))
            peaks.append(peak_megabytes(command))
        print(
            f"ten times the words, {verb}, {'cold' if is_cold else 'warm'}: "
            f"{times[1] / times[0]:.1f} times the time ({times[1] * 1e3:,.0f} ms), "
            f"{peaks[1] / peaks[0]:.1f} times the memory ({peaks[1]:.0f} MB)."
        )


def main() -> None:
    """Run each benchmark whose peer was given."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="a gzipped list, one lower-case word per line")
    parser.add_argument("--days", type=Path, help="Times puzzles, for their boards")
    parser.add_argument("--solve-peer", help="a command that solves {board}")
    parser.add_argument("--batch-peer", help="a command that takes a board's sides as arguments")
    parser.add_argument("--count-peer", help="a folder that holds pmclaugh/LetterBoxedNYT")
    parser.add_argument("--list-peer", help="a command that lists {letters} to three words")
    parser.add_argument("--peers-only", action="store_true", help="skip the rows that have no peer")
    args = parser.parse_args()
    use_default_python()
    with tempfile.TemporaryDirectory() as scratch:
        args.scratch = Path(scratch)
        args.plain_words = args.scratch / "words.txt"
        args.plain_words.write_bytes(gzip.decompress(args.words.read_bytes()))
        os.environ["WORDLACE_HOME"] = str(args.scratch / "home")
        if args.solve_peer or not args.peers_only:
            whole_process(args)
        if args.batch_peer and args.days:
            batch(args)
        if args.count_peer:
            count(args)
        if args.list_peer:
            long_list(args)
        if not args.peers_only:
            tenfold_list(args)


if __name__ == "__main__":
    main()
