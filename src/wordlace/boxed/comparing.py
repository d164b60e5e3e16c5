"""Runs several search methods on one board, and measures each reduction of its words."""

import contextlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from wordlace.boxed.problem import AnyBoard, Problem, build_problem
from wordlace.boxed.search import reductions, runner
from wordlace.boxed.search.pacing import before_clean_up, words_of
from wordlace.boxed.search.settings import METHODS, SEEDED_METHODS, check_settings
from wordlace.boxed.search.tracker import SearchLimitError, Tracker
from wordlace.boxed.solving import SolveResult, solve
from wordlace.errors import InputError, MissingExtraError, OutOfTimeError
from wordlace.progress import Progress, ProgressCallback
from wordlace.timing import check_timeout
from wordlace.words.wordlist import WordList

# The reductions get the time that the methods left, or else this: enough for a board of 12 letters.
_MIN_REDUCING_SECONDS = 0.15


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Each method's result on one board, and the effect of the reductions on its words."""

    results: Mapping[str, SolveResult]
    skipped: Mapping[str, str]
    """The methods that could not run, each with the reason."""
    reductions: Mapping[str, int]
    """The number of playable words, and then the number left after each reduction in turn.

    One that the methods left no time for removes nothing. With no time even to find the words, all
    are 0."""
    branching: float
    """The average branching factor: the remaining words per first letter."""


def compare(
    board: AnyBoard,
    words: WordList | None = None,
    *,
    methods: Iterable[str] = METHODS,
    bounds: Iterable[str] | None = None,
    top_k: int | None = None,
    seed: int | None = None,
    timeout: float | None = 10,
    progress: ProgressCallback | None = None,
) -> Comparison:
    """Solve `board` with each of `methods`, for up to `timeout` seconds each.

    `words`, `bounds`, `top_k` and `seed` are as for `solve`, and go only to the methods that use
    them. `progress` is called before each method. One that cannot run is listed as skipped; a bad
    argument raises InputError.

    >>> compare("vyq-fig-ote-xlu", methods=["bfs", "greedy"]).results["bfs"].optimal
    True
    """
    problem = build_problem(board, words)
    # Validate first, so that an error in the loop below is specific to one method.
    chosen = [check_settings(method).method for method in dict.fromkeys(methods)]
    bounds = check_settings("auto" if chosen == ["auto"] else "astar", bounds, top_k).bounds
    if seed is not None and set(chosen).isdisjoint(SEEDED_METHODS):
        raise InputError(f"a seed is for the methods {' and '.join(SEEDED_METHODS)}.")
    total = Tracker(check_timeout(timeout) * max(len(chosen), 1))
    results, skipped = {}, {}
    for done, method in enumerate(chosen):
        if progress:
            progress(Progress(text=f"Running {method}", share=done / len(chosen)))
        try:
            results[method] = solve(
                board,
                problem.words,
                method=method,
                bounds=None if method == "auto" else bounds,
                top_k=None if method == "auto" else top_k,
                seed=seed if method in SEEDED_METHODS else None,
                timeout=timeout,
            )
        except (InputError, MissingExtraError) as error:
            skipped[method] = str(error)

    sizes = _reduce(problem, top_k, max(total.seconds_left, _MIN_REDUCING_SECONDS))
    branching = min(sizes.values()) / len(problem.board.letters)
    return Comparison(results=results, skipped=skipped, reductions=sizes, branching=branching)


def _reduce(problem: Problem, top_k: int | None, timeout: float) -> dict[str, int]:
    """The number of words at the start, and after each reduction."""
    clock, sizes = Tracker(before_clean_up(timeout)), {"playable": 0}
    with contextlib.suppress(SearchLimitError, OutOfTimeError):
        graph = problem.graph(clock.seconds_left)
        sizes["playable"] = len(graph)
        playable = runner.build_space(problem, words_of(graph), clock.check_time)
        for name, space in runner.apply_reductions(playable):
            sizes[name] = len(space.moves)
        if top_k is not None:
            sizes["top-k"] = len(reductions.top_k(space, top_k).moves)
    names = ["playable", *reductions.EXACT] + ["top-k"] * (top_k is not None)
    return {name: sizes.get(name, min(sizes.values())) for name in names}
