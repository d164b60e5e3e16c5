"""Counts and lists a crossword's fills on a cluster, by handing out a ledger's pieces."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

from wordlace import _native
from wordlace.cluster.crew import Crew
from wordlace.cluster.link import Link
from wordlace.crossword.engines.native import Engine, Searcher
from wordlace.crossword.engines.task import Letters
from wordlace.crossword.pieces import Claim, Ledger, Outcome, Piece, Standing
from wordlace.crossword.problem import Problem
from wordlace.errors import OutOfTimeError
from wordlace.words.wordlist import WordList

# The first cut only gives the workers a start and the progress bar a scale: turns split the rest.
_THREADS_TO_CUT_FOR = 8
_PIECES_TO_COUNT, _PIECES_TO_LIST = 200, 16
# With the pieces in a turn and the turns that are out, this bounds the fills in memory.
_FILLS_A_PIECE = 2000
# A search must restart to find a hard grid's first fill, and one that is in pieces cannot.
_SECONDS_TO_SCOUT = 2.0
# How far a turn may overrun, where its nodes are slower than was reckoned.
_GRACE_SECONDS = 0.1


@dataclass(frozen=True)
class _Counting:
    problem: Problem
    words: WordList

    def begin(self, threads: int, max_bytes: int) -> Callable[[Piece, float], Outcome]:
        searcher = Searcher(Engine(self.problem, self.words), threads, max_bytes)
        return lambda piece, seconds: searcher.count(piece, seconds, _after(seconds))


@dataclass(frozen=True)
class _Listing:
    problem: Problem
    words: WordList
    seed: int

    def begin(self, threads: int, max_bytes: int) -> Callable[[Piece, float], Outcome]:
        find = Searcher(Engine(self.problem, self.words), threads, max_bytes).find
        return lambda piece, seconds: find(
            piece, seconds, _after(seconds), self.seed, _FILLS_A_PIECE
        )


def count(
    link: Link,
    problem: Problem,
    words: WordList,
    ledger: Ledger,
    seconds: float,
    report: Callable[[], None] | None,
) -> None:
    """Work the ledger off, as far as time allows."""
    deadline = _native.Deadline(seconds)
    Searcher(Engine(problem, words)).start(ledger, _THREADS_TO_CUT_FOR, deadline)
    with closing(_rounds(link, _Counting(problem, words), ledger, _PIECES_TO_COUNT)) as rounds:
        for _ in rounds:
            if report:
                report()
            if not deadline.seconds_left:
                return


def every(
    link: Link, problem: Problem, words: WordList, seed: int, seconds: float
) -> Generator[Letters]:
    """Every fill once. It raises OutOfTimeError."""
    deadline, scout = _native.Deadline(seconds), Searcher(Engine(problem, words))
    first = scout.find({}, _SECONDS_TO_SCOUT, deadline, seed, limit=1)
    yield from map(scout.read, first.fills)
    ledger = Ledger(Standing(pieces=first.rest))
    with closing(_rounds(link, _Listing(problem, words, seed), ledger, _PIECES_TO_LIST)) as rounds:
        for outcomes in rounds:
            for fill in chain.from_iterable(outcome.fills for outcome in outcomes):
                if not deadline.seconds_left:
                    raise OutOfTimeError
                yield scout.read(fill)
            if not deadline.seconds_left and not ledger.is_complete:
                raise OutOfTimeError


def _rounds(
    link: Link, job: _Counting | _Listing, ledger: Ledger, most: int
) -> Generator[list[Outcome]]:
    """Several times a second, the outcomes that have come in. Work goes out only when asked."""
    with Crew[Piece, Outcome, Claim](link, job) as crew:
        while not ledger.is_complete:
            for worker in crew.vacancies():
                if ledger.waiting:
                    claim = ledger.claim(worker.lane, min(most, ledger.waiting // crew.seats + 1))
                    crew.give(worker, claim.pieces, claim)
            ended = crew.collect()
            for claim, outcomes in ended:
                ledger.settle(claim, outcomes)
            yield [outcome for _, outcomes in ended for outcome in outcomes]


def _after(seconds: float) -> _native.Deadline:
    return _native.Deadline(seconds + _GRACE_SECONDS)
