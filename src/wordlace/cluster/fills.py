"""Counts and lists a crossword's fills on a cluster, by handing out a queue's subproblems."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

from wordlace import _native
from wordlace.cluster.crew import Crew
from wordlace.cluster.link import Link
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.subproblems import SubproblemSolver
from wordlace.crossword.engines.native.work_queue import (
    Claim,
    Outcome,
    Snapshot,
    Subproblem,
    WorkQueue,
)
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.problem import Problem
from wordlace.errors import OutOfTimeError
from wordlace.words.wordlist import WordList

# The first cut only gives the workers a start and the progress bar a scale: turns split the rest.
_THREADS_TO_CUT_FOR = 8
_PIECES_TO_COUNT, _PIECES_TO_LIST = 200, 16
# With the subproblems in a turn and the turns that are out, this bounds the fills in memory.
_FILLS_A_PIECE = 2000
# A search must restart to find a hard grid's first fill, and one that is in subproblems cannot.
_SECONDS_TO_SCOUT = 2.0
# How far a turn may overrun, where its nodes are slower than was reckoned.
_GRACE_SECONDS = 0.1


@dataclass(frozen=True)
class _Counting:
    problem: Problem
    words: WordList

    def begin(self, threads: int, max_bytes: int) -> Callable[[Subproblem, float], Outcome]:
        searcher = SubproblemSolver(Model(Task.of(self.problem, self.words)), threads, max_bytes)
        return lambda subproblem, seconds: searcher.count(subproblem, seconds, _after(seconds))


@dataclass(frozen=True)
class _Listing:
    problem: Problem
    words: WordList
    seed: int

    def begin(self, threads: int, max_bytes: int) -> Callable[[Subproblem, float], Outcome]:
        find = SubproblemSolver(Model(Task.of(self.problem, self.words)), threads, max_bytes).find
        return lambda subproblem, seconds: find(
            subproblem, seconds, _after(seconds), self.seed, _FILLS_A_PIECE
        )


def count(
    link: Link,
    problem: Problem,
    words: WordList,
    queue: WorkQueue,
    seconds: float,
    report: Callable[[], None] | None,
) -> None:
    """Work the queue off, as far as time allows."""
    deadline = _native.Deadline(seconds)
    SubproblemSolver(Model(Task.of(problem, words))).split_root(
        queue, _THREADS_TO_CUT_FOR, deadline
    )
    with closing(_rounds(link, _Counting(problem, words), queue, _PIECES_TO_COUNT)) as rounds:
        for _ in rounds:
            if report:
                report()
            if not deadline.seconds_left:
                return


def every(
    link: Link, problem: Problem, words: WordList, seed: int, seconds: float
) -> Generator[Letters]:
    """Every fill once. It raises OutOfTimeError."""
    deadline, model = _native.Deadline(seconds), Model(Task.of(problem, words))
    first = SubproblemSolver(model).find({}, _SECONDS_TO_SCOUT, deadline, seed, limit=1)
    yield from map(model.decode, first.fills)
    queue = WorkQueue(Snapshot(subproblems=first.rest))
    with closing(_rounds(link, _Listing(problem, words, seed), queue, _PIECES_TO_LIST)) as rounds:
        for outcomes in rounds:
            for fill in chain.from_iterable(outcome.fills for outcome in outcomes):
                if not deadline.seconds_left:
                    raise OutOfTimeError
                yield model.decode(fill)
            if not deadline.seconds_left and not queue.is_complete:
                raise OutOfTimeError


def _rounds(
    link: Link, job: _Counting | _Listing, queue: WorkQueue, most: int
) -> Generator[list[Outcome]]:
    """Several times a second, the outcomes that have come in. Work goes out only when asked."""
    with Crew[Subproblem, Outcome, Claim](link, job) as crew:
        while not queue.is_complete:
            for worker in crew.vacancies():
                if queue.waiting:
                    claim = queue.claim(worker.lane, min(most, queue.waiting // crew.seats + 1))
                    crew.give(worker, claim.subproblems, claim)
            ended = crew.collect()
            for claim, outcomes in ended:
                queue.complete(claim, outcomes)
            yield [outcome for _, outcomes in ended for outcome in outcomes]


def _after(seconds: float) -> _native.Deadline:
    return _native.Deadline(seconds + _GRACE_SECONDS)
