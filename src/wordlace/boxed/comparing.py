"""Runs the methods side by side on one board."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from wordlace.boxed.problem import AnyBoard, build_problem
from wordlace.boxed.search import named, reductions
from wordlace.boxed.search.tuning import METHODS, SEEDED_METHODS, tune
from wordlace.boxed.solving import SolveResult, solve
from wordlace.errors import InputError, MissingExtraError
from wordlace.progress import Progress, Report
from wordlace.timing import check_timeout
from wordlace.words.wordlist import WordList


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How each method fared on a board, and what the reductions left of its words."""

    results: Mapping[str, SolveResult]
    skipped: Mapping[str, str]
    """The methods that could not run, each with the reason."""
    reductions: Mapping[str, int]
    """The number of playable words, and then the number left after each reduction in turn."""
    branching: float
    """How many of those can follow a letter, on average, once they are grouped by first letter."""


def compare(
    board: AnyBoard,
    words: WordList | None = None,
    *,
    methods: Iterable[str] = METHODS,
    bounds: Iterable[str] | None = None,
    top_k: int | None = None,
    seed: int | None = None,
    timeout: float | None = 10,
    progress: Report | None = None,
) -> Comparison:
    """Solve a board with each method, for up to `timeout` seconds each.

    `bounds`, `top_k` and `seed` go to the methods that take them. `progress` hears as each starts.

    >>> compare("vyq-fig-ote-xlu", methods=["bfs", "greedy"]).results["bfs"].optimal
    True
    """
    problem = build_problem(board, words)
    # Bad arguments are errors here, so that below a refusal is only ever one method's own.
    chosen = [tune(method).method for method in dict.fromkeys(methods)]
    bounds = tune("auto" if chosen == ["auto"] else "astar", bounds, top_k).bounds
    if seed is not None and set(chosen).isdisjoint(SEEDED_METHODS):
        raise InputError(f"a seed is for the methods {' and '.join(SEEDED_METHODS)}.")
    check_timeout(timeout)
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
        except (InputError, MissingExtraError) as refusal:
            skipped[method] = str(refusal)

    playable = named.space_of(problem, problem.graph().words())
    spaces = {"playable": playable, **dict(named.reduced(playable))}
    if top_k is not None:
        spaces["top-k"] = reductions.top_k(spaces["reachable"], top_k)
    sizes = {name: len(space.moves) for name, space in spaces.items()}
    branching = min(sizes.values()) / len(problem.board.letters)
    return Comparison(results=results, skipped=skipped, reductions=sizes, branching=branching)
