"""Finds a fill, a better fill, or all of them."""

import time
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from wordlace import _native
from wordlace.crossword.engines.backend import Backend, EngineName, check_engine, open_backend
from wordlace.crossword.engines.native import Engine
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.engines.threads import check_threads
from wordlace.crossword.grid import Grid
from wordlace.crossword.problem import OUTSIDE, AnyProblem, Problem, parse_entry
from wordlace.crossword.wordlists import load_words
from wordlace.errors import InputError, OutOfTimeError
from wordlace.timing import check_timeout, deadline_after
from wordlace.words.scores import DEFAULT_SCORE
from wordlace.words.spelling import normalize
from wordlace.words.wordlist import WordList, compiled, from_normalized

# How hard to try a preferred word in one slot: some tens of milliseconds.
_FAILURES_A_PREFERENCE = 1000


@dataclass(frozen=True, kw_only=True)
class Fill:
    """A filled crossword."""

    grid: Grid | None
    """None if the problem was not stated by a grid."""
    entries: Mapping[str, str]
    """By slot, apart from the slots that run outside the region."""
    scores: Mapping[str, int]
    """Of the entries that the engine chose."""

    @property
    def mean_score(self) -> float | None:
        """The mean of the scores, if there are any."""
        return sum(self.scores.values()) / len(self.scores) if self.scores else None

    @property
    def lowest_score(self) -> int | None:
        """The least of the scores, if there are any."""
        return min(self.scores.values(), default=None)


@dataclass(frozen=True, kw_only=True)
class FillResult:
    """A fill, a proof that there is none, or neither in the time given."""

    status: Literal["filled", "unfillable", "timeout"]
    fill: Fill | None = None
    conflict: tuple[str, ...] = ()
    """Slots that cannot be filled together, even without the others."""
    reason: str | None = None


def fill(
    problem: AnyProblem,
    words: WordList | None = None,
    *,
    prefer: Iterable[str] = (),
    improve: float = 0,
    seed: int = 0,
    threads: int = 1,
    engine: EngineName = "native",
    database: str | None = None,
    timeout: float | None = None,
) -> FillResult:
    """A good fill. It holds as many of the words in `prefer` as it easily can, the first first.

    `timeout` limits the search for it, and `improve` is the seconds to spend raising its scores.
    `database` is the URL of a database for the sql engine.

    >>> fill("ca.", WordList({"cab": 40, "car": 60})).fill.entries
    {'1A': 'CAR'}
    """
    problem, words = Problem.of(problem), chosen_words(words)
    given = [prefer] if isinstance(prefer, str) else prefer
    preferred = [normalize(parse_entry(word), words.keep_accents) for word in given]
    check_engine(engine, database, prefer=preferred, improve=improve, threads=threads != 1)
    words = _with_words(words, preferred)
    check_timeout(improve)
    deadline = deadline_after(timeout)
    if engine != "native":
        with open_backend(engine, Task.of(problem, words), database) as backend:
            return _first_of(backend, problem, words, seed, deadline)
    search, started = Engine(problem, words), time.monotonic()
    is_decided, letters = search.find(
        deadline.seconds_left, seed=seed, threads=check_threads(threads)
    )
    if not is_decided:
        return FillResult(status="timeout")
    if letters is None:
        from wordlace.crossword.conflicts import explain

        conflict, reason = explain(
            problem, words, search, time.monotonic() - started, deadline.seconds_left
        )
        return FillResult(status="unfillable", conflict=conflict, reason=reason)
    trials: dict[str, str] = {}
    for word in preferred:
        trials, letters = _prefer(word, trials, problem, words, seed, deadline) or (trials, letters)
    found = [letters]
    if improve:
        found = Engine(problem, words, trials=trials).improve(letters, improve, seed, threads)
    fills = [_fill_of(problem, words, each) for each in found]
    return FillResult(status="filled", fill=max(fills, key=lambda each: each.mean_score or 0))


def list_fills(
    problem: AnyProblem,
    words: WordList | None = None,
    *,
    limit: int | None = None,
    seed: int = 0,
    engine: EngineName = "native",
    database: str | None = None,
    timeout: float | None = None,
) -> Iterator[Fill]:
    """Every fill once, lazily. Out of time, it raises OutOfTimeError.

    >>> len(list(list_fills("...\\n.#.\\n...", WordList(["cat", "cow", "ten", "win"]))))
    2
    """
    check_limit(limit)
    posed, chosen = Problem.of(problem), chosen_words(words)
    check_engine(engine, database)
    seconds = check_timeout(timeout)
    if engine == "native":
        found = Engine(posed, chosen).fills(seconds, seed)
    else:
        found = _all_of(
            open_backend(engine, Task.of(posed, chosen), database), seconds, seed, limit
        )
    return as_fills(found, posed, chosen, limit, seconds)


def check_limit(limit: int | None) -> None:
    """Refuse a number of fills that cannot be listed."""
    if limit is not None and limit < 0:
        raise InputError("a limit cannot be negative.")


def as_fills(
    found: Generator[Letters], problem: Problem, words: WordList, limit: int | None, seconds: float
) -> Generator[Fill]:
    """What a search finds, as a caller sees it. The search is closed once it is not needed."""
    try:
        with closing(found):
            for letters in islice(found, limit):
                yield _fill_of(problem, words, letters)
    except OutOfTimeError:
        raise OutOfTimeError(f"out of time after {seconds:g} s.") from None


def chosen_words(words: WordList | None) -> WordList:
    """The caller's list, or the default one for crosswords."""
    if words is not None and not isinstance(words, WordList):
        raise TypeError("words must be a WordList: use load_words(path) or WordList([...]).")
    return load_words() if words is None else words


def _first_of(
    backend: Backend, problem: Problem, words: WordList, seed: int, deadline: _native.Deadline
) -> FillResult:
    from wordlace.crossword.conflicts import describe

    try:
        with closing(backend.fills(deadline, seed, limit=1)) as found:
            letters = next(found, None)
    except OutOfTimeError:
        return FillResult(status="timeout")
    if letters is not None:
        return FillResult(status="filled", fill=_fill_of(problem, words, letters))
    conflict, reason = describe(problem, backend.conflict(deadline))
    return FillResult(status="unfillable", conflict=conflict, reason=reason)


def _all_of(backend: Backend, seconds: float, seed: int, limit: int | None) -> Generator[Letters]:
    with backend:
        yield from backend.fills(deadline_after(seconds), seed, limit)


def _with_words(words: WordList, wanted: list[str]) -> WordList:
    if all(word in words for word in wanted):
        return words
    scores = dict.fromkeys(wanted, DEFAULT_SCORE) | dict(words.items())
    return from_normalized(scores, words.keep_accents)


def _prefer(
    word: str,
    trials: dict[str, str],
    problem: Problem,
    words: WordList,
    seed: int,
    deadline: _native.Deadline,
) -> tuple[dict[str, str], Letters] | None:
    """The trials with the word in one more slot, and a fill that has them all."""
    for name, cells in problem.slots.items():
        is_free = name not in trials and OUTSIDE not in cells and not problem.is_placed(name)
        if is_free and len(cells) == len(word) and deadline.seconds_left:
            engine = Engine(problem, words, trials=trials | {name: word})
            answer = engine.find(
                deadline.seconds_left, seed=seed, max_failures=_FAILURES_A_PREFERENCE
            )
            if answer.letters is not None:
                return trials | {name: word}, answer.letters
    return None


def _fill_of(problem: Problem, words: WordList, letters: Letters) -> Fill:
    spelled = [letters.get(cell, given) for cell, given in enumerate(problem.cells)]
    entries = {
        name: "".join([spelled[cell] for cell in cells])
        for name, cells in problem.slots.items()
        if OUTSIDE not in cells
    }
    score = compiled(words).table.score
    scores = {
        name: score(entry) or 0 for name, entry in entries.items() if not problem.is_placed(name)
    }
    return Fill(grid=problem._draw(letters), entries=entries, scores=scores)
