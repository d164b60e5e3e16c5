"""Finds a board's best solution: runs a method from search/, and assembles its result."""

import contextlib
import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from wordlace import _native
from wordlace.boxed.board import Board
from wordlace.boxed.problem import AnyBoard, Chain, Objective, Problem, build_problem, characters
from wordlace.boxed.search import auto
from wordlace.boxed.search.pacing import before_clean_up
from wordlace.boxed.search.settings import Settings, check_settings
from wordlace.boxed.search.tracker import SearchLimitError, Step, Tracker
from wordlace.errors import InputError, OutOfTimeError, quoted
from wordlace.words.scores import is_rare
from wordlace.words.wordlist import WordList, compiled

Search = Callable[[_native.Graph, Tracker], None]


@dataclass(frozen=True, kw_only=True)
class SolveResult:
    """A board's best solution, the best one found in time, or the reason that it has none."""

    board: Board
    status: Literal["solved", "unsolvable", "timeout"]
    solution: Chain | None
    optimal: bool
    """The cost, in words or in characters as requested, is proved minimal."""
    ties_settled: bool
    """The solution is also proved to win the tie-breaks among those of equal cost."""
    lower_bound: int | None
    """No solution costs less than this."""
    gap: int | None
    """The solution's cost minus the lower bound."""
    certified: bool | None
    """Whether a second search confirmed the result. None if it was not requested or timed out."""
    rare: Chain
    """The solution's words that few people know."""
    reason: str | None
    """Why there is no solution, or why the method stopped early. None after a plain timeout."""
    playable: int
    """How many words can be played on the board, or 0 if time ran out before they were found."""
    method: str
    expanded: int
    """How many states the method expanded."""
    seconds: float = field(compare=False)

    @property
    def characters(self) -> int | None:
        """The total length of the solution's words, or None without a solution."""
        return characters(self.solution) if self.solution else None

    def svg(self) -> str:
        """Return an SVG drawing of the board with the solution's path."""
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
    """Find the solution with the fewest words or, with `minimize="letters"`, characters.

    `board` is a Board, a Puzzle, a typed board or a code. `words` defaults to the puzzle's accepted
    words, or the bundled list. The solution begins with `start`, contains `include` and avoids
    `exclude`. After `timeout` seconds, the result has the best solution so far.

    A `method` other than "auto" minimizes words only and breaks no ties. `bounds`, `top_k`, `width`
    and `seed` configure it. `certify` checks the optimum with CP-SAT. `trace` gets each Step.

    Raises InputError for a bad argument, IllegalWordError if a given word cannot be played, and
    MissingExtraError if OR-Tools is needed but is not installed.

    >>> solve("vyq-fig-ote-xlu").solution
    ('FOXGLOVE', 'EQUITY')
    """
    settings = check_settings(method, bounds, top_k, width, seed)
    problem = build_problem(board, words, start, include, exclude)
    _check_request(problem, minimize, settings, certify)
    total = Tracker(timeout)
    search = _load_method(problem, minimize, settings)
    in_python = method != "auto" or certify
    tracker = Tracker(before_clean_up(total.seconds_left) if in_python else timeout, trace)
    graph = limit_reached = None
    try:
        graph = problem.graph(tracker.seconds_left)
        search(graph, tracker)
    except SearchLimitError as error:
        limit_reached = str(error)
    except OutOfTimeError:
        limit_reached = ""
    chain, expanded, seconds = tracker.best, tracker.expanded, tracker.seconds

    cost = characters(chain) if minimize == "letters" else len(chain)
    optimal = bool(chain) and cost == tracker.lower_bound and top_k is None
    certified = _certify(problem, minimize, tracker) if certify else None
    if chain and certified is not None:
        optimal = certified
    lower_bound = cost if optimal else tracker.lower_bound

    status: Literal["solved", "unsolvable", "timeout"] = "solved"
    reason = tracker.caveat
    if graph is not None and tracker.unsolvable:
        status, reason = "unsolvable", _why_unsolvable(problem, graph)
    elif (limit_reached is not None and not optimal) or (certify and certified is None):
        status, reason = "timeout", limit_reached or None
    return SolveResult(
        board=problem.board,
        status=status,
        solution=chain or None,
        optimal=optimal,
        ties_settled=optimal and tracker.ties_settled,
        lower_bound=None if tracker.unsolvable else lower_bound,
        gap=cost - lower_bound if chain else None,
        certified=certified,
        rare=tuple(word for word in dict.fromkeys(chain) if is_rare(problem.score(word))),
        reason=reason,
        playable=len(graph or ()),
        method=method,
        expanded=expanded,
        seconds=seconds,
    )


def _check_request(
    problem: Problem, minimize: Objective, settings: Settings, certify: bool
) -> None:
    if minimize not in ("words", "letters"):
        raise InputError(f"minimize must be 'words' or 'letters', not {quoted(minimize)}.")
    if minimize == "letters" and settings.method != "auto":
        raise InputError(
            f"the method {settings.method} minimizes words only. "
            "For the fewest letters, use the method auto."
        )
    if certify:
        from wordlace.extras import require

        require("optimize", "certifying")
        if problem.include:
            raise InputError("a solution that must include given words cannot be certified.")


def _load_method(problem: Problem, minimize: Objective, settings: Settings) -> Search:
    """Import the method and its libraries now, so that `seconds` leaves the imports out."""
    if settings.method == "auto":
        return functools.partial(auto.search, problem, minimize)

    from wordlace.boxed.search import runner

    return functools.partial(runner.search, problem, runner.load(problem, settings), settings)


def _certify(problem: Problem, minimize: Objective, tracker: Tracker) -> bool | None:
    with contextlib.suppress(SearchLimitError):
        if not tracker.unsolvable:
            tracker.check_time()  # The import takes half a second.

        from wordlace.boxed.search import certify

        if tracker.unsolvable:
            return certify.is_unsolvable(problem, tracker)
        if tracker.best:
            return certify.is_optimal(problem, tracker.best, minimize, tracker)
    return None


def _why_unsolvable(problem: Problem, graph: _native.Graph) -> str:
    min_score = compiled(problem.words).min_score
    scoring = f" that scores {min_score} or more" if min_score else ""
    if not len(graph):
        return f"no word{scoring} can be played on this board"
    used, first = graph.letters()
    bits = {letter: 1 << i for i, letter in enumerate(sorted(problem.board.letters))}
    if missing := [letter for letter, bit in bits.items() if not used & bit]:
        letters = " or ".join(filter(None, [", ".join(missing[:-1]), missing[-1]]))
        return f"no playable word{scoring} has {letters}"
    start, include = problem.start, problem.include
    if start and not first & bits[start[-1][-1]]:
        return f"no playable word starts with {start[-1][-1]}, so none can follow {start[-1]}"
    constraints = [f"starts with {' '.join(start)}"] if start else []
    constraints += [f"includes {' and '.join(include)}"] if include else []
    if constraints:
        return f"no chain that {' and '.join(constraints)} ends by completing the board"
    return "every letter is in some playable word, but no single chain covers them all"
