"""Times the game, and measures its references, dailies and par. See docs/benchmarks.md."""

import argparse
import calendar
import datetime
import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path

import wordlace
from timing import seconds
from wordlace.game.daily_schedule import FIRST_DAY
from wordlace.game.difficulty import DIFFICULTIES
from wordlace.game.surveying import random_boards
from wordlace.game.word_pool import word_pools

SEEDS = range(1000)


def report(work: str, calls: Iterable[Callable[[], object]], solve_time: float) -> None:
    """Time each call once. Also give the median as a multiple of `solve_time`, the baseline."""
    times = [seconds(call) * 1e3 for call in calls]
    median = statistics.median(times)
    print(
        f"{work}: median {median:.2f} ms ({median / (solve_time * 1e3):.1f} solves), "
        f"slowest {max(times):.1f} ms, over {len(times)}"
    )


def time_operations(words: wordlace.WordList, doubles: bool) -> None:
    """Time making, hinting and surveying, without the command's start-up."""
    make = partial(wordlace.make, words=words, doubles=doubles)
    print(f"The first board, which indexes the list: {seconds(make) * 1e3:.0f} ms")
    puzzles = [make(seed=seed) for seed in SEEDS]
    solve = statistics.median(seconds(partial(wordlace.solve, each, words)) for each in puzzles)
    report("A board", (partial(make, seed=seed) for seed in SEEDS), solve)
    for level in DIFFICULTIES:
        report(
            f"A board that is {level}",
            (partial(make, seed=s, difficulty=level) for s in SEEDS[:100]),
            solve,
        )
    report("A unique board", (partial(make, seed=seed, unique=True) for seed in SEEDS[:100]), solve)
    games = [wordlace.Game.start(puzzle, words) for puzzle in puzzles]
    games += [game.play((game.puzzle.reference or ())[0]) for game in games]
    report("A hint", (partial(wordlace.hint, game, 2) for game in games), solve)
    boards = [
        wordlace.Board(sides, doubles) for sides in islice(random_boards(words, seed=0), 4000)
    ]
    for workers in (1, 2):
        taken = seconds(partial(list, wordlace.survey(boards, words, workers=workers)))
        print(f"A survey on {workers}: {len(boards) / taken / workers:.0f} boards a second a core")
    print("Levels:", Counter(wordlace.assess(puzzle, words).difficulty for puzzle in puzzles))


def reference_lengths(words: wordlace.WordList, doubles: bool) -> None:
    """The mean characters of a reference, over the same first words, at each percentile."""
    first_words = random.Random(0).sample(next(word_pools(words, doubles, 3)).words, 2000)
    for percentile in (0, 25, 50):
        lengths = []
        for first in first_words:
            try:
                made = wordlace.make(first, words=words, doubles=doubles, percentile=percentile)
            except (wordlace.NoBoardError, wordlace.InputError):
                continue
            lengths.append(len("".join(made.reference or ())))
        print(f"Percentile {percentile}: {statistics.mean(lengths):.1f} over {len(lengths)} words")


def survey_dailies(words: wordlace.WordList, doubles: bool) -> None:
    """The two-word solutions and the levels of the daily boards of 2027, by weekday."""
    days = [FIRST_DAY + datetime.timedelta(offset) for offset in range(365)]
    rows = list(wordlace.survey((wordlace.daily(day, doubles=doubles) for day in days), words))
    print(
        f"Dailies: a median of {statistics.median(row.two_words for row in rows)} two-word "
        f"solutions, and {sum(row.one_word for row in rows)} one-word solutions in all"
    )
    for weekday, name in enumerate(calendar.day_name):
        own = [row for day, row in zip(days, rows, strict=True) if day.weekday() == weekday]
        median = statistics.median(row.two_words for row in own)
        print(f"{name}: median {median},", Counter(row.difficulty for row in own))


def compare_par(path: Path) -> None:
    """Compare our par with the Times', using each day's own word list."""
    days = [(wordlace.assess(day), day.par) for day in wordlace.read_puzzles(path)]
    pairs = [
        (ours.par, ours.effort, theirs)
        for ours, theirs in days
        if theirs and ours.par and ours.effort
    ]
    errors = Counter(ours - theirs for ours, _, theirs in pairs)
    correlation = statistics.correlation([p[1] for p in pairs], [p[2] for p in pairs])
    print(f"Our par less the Times' on {len(pairs)} days: {sorted(errors.items())}")
    print(f"Correlation of effort with the Times' par: {correlation:.2f}")
    print("The Times' pars:", Counter(theirs for *_, theirs in pairs))
    print("Our levels:", Counter(ours.difficulty for ours, _ in days))


def main() -> None:
    """Run everything under both sets of rules."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=Path, help="Times puzzles, for their par")
    args = parser.parse_args()
    words = wordlace.load_words(personal=False)
    for doubles in (False, True):
        print("With doubles" if doubles else "Classic")
        time_operations(words, doubles)
        reference_lengths(words, doubles)
        survey_dailies(words, doubles)
    if args.days:
        compare_par(args.days)


if __name__ == "__main__":
    main()
