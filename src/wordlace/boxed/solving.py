"""Finds the best solution of a board, by one of the methods in search/."""

import contextlib
import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from wordlace import _native
from wordlace.boxed.board import Board
from wordlace.boxed.problem import AnyBoard, Chain, Objective, Problem, build_problem, characters
from wordlace.boxed.search import auto
from wordlace.boxed.search.tracker import GaveUpError, Step, Tracker
from wordlace.boxed.search.tuning import Tuning, tune
from wordlace.errors import InputError, quoted
from wordlace.words.scores import RARE_BELOW
from wordlace.words.wordlist import WordList, compiled

Search = Callable[[_native.Graph, Tracker], None]


@dataclass(frozen=True, kw_only=True)
class SolveResult:
    """A board's best solution, the best found in time, or the reason that it has none."""

    board: Board
    status: Literal["solved", "unsolvable", "timeout"]
    solution: Chain | None
    optimal: bool
    """The number of words, or of characters if those were minimized, is proved least."""
    ties_settled: bool
    """The solution is also proved first among those that tie with it."""
    lower_bound: int | None
    """No solution has fewer words, or characters if those were minimized."""
    gap: int | None
    """How far the solution is above the lower bound."""
    certified: bool | None
    """Whether a second search confirmed the result. None if it was not asked, or had no time."""
    rare: Chain
    """The solution's words that few people know."""
    reason: str | None
    """Why there is no solution, or why the method gave up, if not for lack of time."""
    playable: int
    """How many words can be played on the board."""
    method: str
    expanded: int
    """How many states the method expanded."""
    seconds: float = field(compare=False)

    @property
    def characters(self) -> int | None:
        """The sum of the solution's lengths."""
        return characters(self.solution) if self.solution else None

    def svg(self) -> str:
        """A picture of the board with the solution's path."""
        from wordlace.boxed.drawing import draw

        return draw(self.board, self.solution or ())

    _repr_svg_ = svg


def solve(
    board: AnyBoard,
    words: WordList | None = None,
    *,
    minimize: Objective = "words",
    start: Iterable[str] = (),
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    timeout: float | None = None,
    method: str = "auto",
    bounds: Iterable[str] | None = None,
    top_k: int | None = None,
    width: int | None = None,
    seed: int | None = None,
    certify: bool = False,
    trace: Callable[[Step], None] | None = None,
) -> SolveResult:
    """The best solution: of the fewest words or, with `minimize="letters"`, characters.

    It begins with the words in `start`, holds those in `include` and avoids those in `exclude`.
    After `timeout` seconds the best solution so far is returned.

    A named `method` seeks the fewest words and breaks no ties; `bounds`, `top_k`, `width` and
    `seed` tune it. `certify` has CP-SAT check the optimum, and `trace` hears of each step.

    >>> solve("vyq-fig-ote-xlu").solution
    ('FOXGLOVE', 'EQUITY')
    """
    tuning = tune(method, bounds, top_k, width, seed)
    problem = build_problem(board, words, start, include, exclude)
    _check_request(problem, minimize, tuning, certify)
    search = _load(problem, minimize, tuning)
    tracker = Tracker(timeout, trace)
    graph = problem.graph()
    gave_up = _run(search, graph, tracker)
    chain, expanded, seconds = tracker.best, tracker.expanded, tracker.seconds

    cost = characters(chain) if minimize == "letters" else len(chain)
    optimal = bool(chain) and cost == tracker.lower_bound and top_k is None
    certified = _certify(problem, minimize, tracker) if certify else None
    if chain and certified is not None:
        optimal = certified
    lower_bound = cost if optimal else tracker.lower_bound

    status: Literal["solved", "unsolvable", "timeout"] = "solved"
    reason = tracker.caveat
    if tracker.unsolvable:
        status, reason = "unsolvable", _why_unsolvable(problem, graph.words())
    elif (gave_up and not optimal) or (certify and certified is None):
        status, reason = "timeout", str(gave_up or "") or None
    return SolveResult(
        board=problem.board,
        status=status,
        solution=chain or None,
        optimal=optimal,
        ties_settled=optimal and tracker.ties_settled,
        lower_bound=None if tracker.unsolvable else lower_bound,
        gap=cost - lower_bound if chain else None,
        certified=certified,
        rare=tuple(word for word in dict.fromkeys(chain) if problem.score(word) < RARE_BELOW),
        reason=reason,
        playable=len(graph),
        method=method,
        expanded=expanded,
        seconds=seconds,
    )


def _check_request(problem: Problem, minimize: Objective, tuning: Tuning, certify: bool) -> None:
    if minimize not in ("words", "letters"):
        raise InputError(f"minimize must be 'words' or 'letters', not {quoted(minimize)}.")
    if minimize == "letters" and tuning.method != "auto":
        raise InputError(
            f"the method {tuning.method} aims at the fewest words only. "
            "For the fewest letters, use the method auto."
        )
    if certify:
        from wordlace.extras import require

        require("optimize", "certifying")
        if problem.include:
            raise InputError("a solution that must include given words cannot be certified.")


def _load(problem: Problem, minimize: Objective, tuning: Tuning) -> Search:
    """The method, with its libraries imported before the clock starts."""
    if tuning.method == "auto":
        return functools.partial(auto.search, problem, minimize)

    from wordlace.boxed.search import named

    return functools.partial(named.search, problem, named.load(problem, tuning), tuning)


def _run(search: Search, graph: _native.Graph, tracker: Tracker) -> GaveUpError | None:
    """Why the search stopped short, if it did."""
    try:
        search(graph, tracker)
    except GaveUpError as error:
        return error.with_traceback(None)  # Its frames hold the search's tables.
    return None


def _certify(problem: Problem, minimize: Objective, tracker: Tracker) -> bool | None:
    from wordlace.boxed.search import certify

    with contextlib.suppress(GaveUpError):
        if tracker.unsolvable:
            return certify.is_unsolvable(problem, tracker)
        if tracker.best:
            return certify.is_optimal(problem, tracker.best, minimize, tracker)
    return None


def _why_unsolvable(problem: Problem, playable: list[str]) -> str:
    floor = compiled(problem.words).min_score
    scoring = f" that scores {floor} or more" if floor else ""
    if not playable:
        return f"no word{scoring} can be played on this board"
    if missing := sorted(set(problem.board.letters) - set("".join(playable))):
        return f"no playable word{scoring} has {_either(missing)}"
    start, include = problem.start, problem.include
    if start and not any(word[0] == start[-1][-1] for word in playable):
        return f"no playable word starts with {start[-1][-1]}, so none can follow {start[-1]}"
    wishes = [f"starts with {' '.join(start)}"] if start else []
    wishes += [f"includes {' and '.join(include)}"] if include else []
    if wishes:
        return f"no chain that {' and '.join(wishes)} ends by completing the board"
    return "every letter is in some playable word, but those words link into no one chain"


def _either(letters: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(letters[:-1]), letters[-1]]))
