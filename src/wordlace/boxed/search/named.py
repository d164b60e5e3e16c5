"""Runs a named method: finds its words, reduces them, and sees that there is always an answer."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module

from wordlace import _native
from wordlace.boxed.problem import Problem
from wordlace.boxed.search import reductions, trie
from wordlace.boxed.search.space import Space, moves_of
from wordlace.boxed.search.task import Task
from wordlace.boxed.search.tracker import GaveUpError, Tracker
from wordlace.boxed.search.tuning import Tuning
from wordlace.errors import InputError, OutOfTimeError
from wordlace.extras import require

Method = Callable[[Task], None]

# The flat arrays then take 160 MB, and each further letter doubles that.
MAX_BFS_LETTERS = 20


def load(problem: Problem, tuning: Tuning) -> Method:
    """The method's function, if it can run on this problem."""
    method = tuning.method
    if problem.include:
        raise InputError(f"the method {method} cannot include given words. Use the method auto.")
    if method == "bfs" and len(problem.board.letters) > MAX_BFS_LETTERS:
        raise InputError(f"the method bfs takes boards of up to {MAX_BFS_LETTERS} letters.")
    if method in ("cpsat", "ilp"):
        require("optimize", f"the method {method}")
    if "lp" in tuning.bounds:
        require("optimize", "the bound lp")
    module = import_module(f"wordlace.boxed.search.methods.{method.replace('-', '_')}")
    function: Method = module.search
    return function


def search(
    problem: Problem, method: Method, tuning: Tuning, graph: _native.Graph, tracker: Tracker
) -> None:
    """Run a method on a problem."""
    tracker.at_least(1)
    try:
        # The reserve stands in if the method finds nothing, and shows that a solution exists.
        reserve = tuple(graph.any_chain(tracker.deadline()) or ())
    except OutOfTimeError:
        raise GaveUpError from None
    if not reserve:
        tracker.unsolvable = True
        return
    try:
        words = walked_words(problem, tracker) if tuning.method == "backtrack" else graph.words()
        _run(method, space_of(problem, words), tuning, tracker)
    except GaveUpError:
        tracker.take(min(tracker.best or reserve, reserve, key=len))
        raise
    if not tracker.best:
        tracker.caveat = f"{tuning.method} found no chain, so this is the compiled greedy one"
        tracker.take(reserve)


def walked_words(problem: Problem, tracker: Tracker) -> list[str]:
    """The playable words as a trie walk finds them, without the compiled filter."""
    found = {*problem.start, *problem.extra}
    for word in trie.walk(problem.board, list(problem.words)):
        tracker.check_time()
        found.add(word)
    return sorted(found.difference(problem.exclude))


def space_of(problem: Problem, words: Iterable[str]) -> Space:
    """The problem's state space. Familiar and short words come first, and so win ties."""
    ranked = sorted(words, key=lambda word: (-problem.score(word), len(word)))
    return Space(problem.board.letters, moves_of(ranked, problem.board.letters), problem.start)


def reduced(space: Space) -> Iterator[tuple[str, Space]]:
    """The space after each exact reduction in turn."""
    for name, reduce in reductions.EXACT.items():
        space = reduce(space)
        yield name, space


def _run(method: Method, space: Space, tuning: Tuning, tracker: Tracker) -> None:
    for _, smaller in reduced(space):
        tracker.check_time()
        space = smaller
    task = Task(space, tracker, tuning)
    task.at_least(task.estimate(task.root))
    if task.is_goal(task.root):
        task.found(task.root.chain)
        return
    if tuning.top_k is not None:
        task = Task(reductions.top_k(space, tuning.top_k), tracker, tuning, complete=False)
        task.at_least(tracker.lower_bound)
        if not task.is_solvable():
            return
    method(task)
