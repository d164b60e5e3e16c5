"""Runs a method from methods/: finds the playable words, reduces them, and starts the search.

A native greedy search runs first, to prove solvability and to supply a fallback solution.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import groupby

from wordlace import _native
from wordlace.boxed.problem import Problem
from wordlace.boxed.search import reductions, trie
from wordlace.boxed.search.pacing import CheckTime, no_time_limit, timed, words_of
from wordlace.boxed.search.settings import Settings
from wordlace.boxed.search.space import Space, moves_of
from wordlace.boxed.search.task import Task
from wordlace.boxed.search.tracker import SearchLimitError, Tracker
from wordlace.errors import InputError
from wordlace.extras import require

Method = Callable[[Task], None]

# At this size the arrays of bfs take 160 MB, and each further letter doubles that.
MAX_BFS_LETTERS = 20


def load(problem: Problem, settings: Settings) -> Method:
    """Import and return the method. Raises InputError if it cannot handle the problem."""
    method = settings.method
    if problem.include:
        raise InputError(f"the method {method} cannot include given words. Use the method auto.")
    if method == "bfs" and len(problem.board.letters) > MAX_BFS_LETTERS:
        raise InputError(f"the method bfs takes boards of up to {MAX_BFS_LETTERS} letters.")
    if method in ("cpsat", "ilp"):
        require("optimize", f"the method {method}")
    if "lp" in settings.bounds:
        require("optimize", "the bound lp")
    function: Method = import_module(f"{__package__}.methods.{method.replace('-', '_')}").search
    return function


def search(
    problem: Problem, method: Method, settings: Settings, graph: _native.Graph, tracker: Tracker
) -> None:
    tracker.raise_lower_bound(1)
    fallback = tuple(graph.any_chain(tracker.deadline()) or ())
    if not fallback:
        tracker.unsolvable = True
        return
    try:
        words = (
            words_by_trie(problem, tracker) if settings.method == "backtrack" else words_of(graph)
        )
        _run(method, build_space(problem, words, tracker.check_time), settings, tracker)
    except SearchLimitError:
        tracker.set_best(min(tracker.best or fallback, fallback, key=len))
        raise
    if not tracker.best:
        tracker.caveat = f"{settings.method} found no chain, so this is the compiled greedy one"
        tracker.set_best(fallback)


def words_by_trie(problem: Problem, tracker: Tracker) -> list[str]:
    """Find the playable words by a trie traversal, independently of the native filter."""
    listed = list(timed(problem.words, tracker.check_time))
    found = trie.playable_words(problem.board, listed, tracker.check_time)
    merged = heapq.merge(found, sorted({*problem.start, *problem.extra}))
    excluded = set(problem.exclude)
    return [word for word, _ in groupby(merged) if word not in excluded]


def build_space(
    problem: Problem, words: Iterable[str], check_time: CheckTime = no_time_limit
) -> Space:
    """Build the state space. Familiar and short words come first, and so win ties."""
    by_rank = defaultdict(list)
    for word in timed(words, check_time):
        by_rank[-problem.score(word), len(word)].append(word)
    ranked = (word for rank in sorted(by_rank) for word in by_rank[rank])
    letters = problem.board.letters
    return Space(letters, moves_of(timed(ranked, check_time), letters), problem.start, check_time)


def apply_reductions(space: Space) -> Iterator[tuple[str, Space]]:
    """Apply the exact reductions in turn, and yield each one's name and result."""
    for name, reduce in reductions.EXACT.items():
        space = reduce(space)
        yield name, space


def _run(method: Method, space: Space, settings: Settings, tracker: Tracker) -> None:
    for _, smaller in apply_reductions(space):
        tracker.check_time()
        space = smaller
    task = Task(space, tracker, settings)
    task.report_lower_bound(task.estimate(task.root))
    if task.is_goal(task.root):
        task.report_solution(task.root.chain)
        return
    if settings.top_k is not None:
        task = Task(reductions.top_k(space, settings.top_k), tracker, settings, complete=False)
        task.report_lower_bound(tracker.lower_bound)
        if not task.is_solvable():
            return
    method(task)
