"""The names of the search methods and bounds, and the validation of their settings."""

from collections.abc import Iterable
from typing import NamedTuple

from wordlace.errors import InputError, quoted

EXACT_METHODS = ("backtrack", "bfs", "astar", "idastar", "branch-and-bound", "cpsat", "ilp")
APPROXIMATE_METHODS = ("greedy", "beam", "local")
METHODS = ("auto", *EXACT_METHODS, *APPROXIMATE_METHODS)
SEEDED_METHODS = ("local", "cpsat")

BOUNDS = ("capacity", "last-letter", "components", "lp")
# The LP costs milliseconds per state, and needs an extra.
DEFAULT_BOUNDS = BOUNDS[:3]

DEFAULT_WIDTH = 64
MAX_WIDTH = 100_000


class Settings(NamedTuple):
    """A search method and its parameters."""

    method: str = "auto"
    bounds: tuple[str, ...] = DEFAULT_BOUNDS
    top_k: int | None = None
    width: int = DEFAULT_WIDTH
    seed: int = 0


def check_settings(
    method: str,
    bounds: Iterable[str] | None = None,
    top_k: int | None = None,
    width: int | None = None,
    seed: int | None = None,
) -> Settings:
    """Validate a caller's settings. Raises InputError for any that the method would ignore."""
    if method not in METHODS:
        raise InputError(f"there is no method {quoted(method)}. Choose from: {', '.join(METHODS)}.")
    if method == "auto" and (bounds is not None or top_k is not None):
        raise InputError(
            "bounds and top-k are for a named method, such as astar: auto has its own."
        )
    if seed is not None and method not in SEEDED_METHODS:
        raise InputError(f"a seed is for the methods {' and '.join(SEEDED_METHODS)}, not {method}.")
    if width is not None and method != "beam":
        raise InputError(f"a width is for the method beam, not {method}.")
    if width is not None and not 1 <= width <= MAX_WIDTH:
        raise InputError(f"a beam's width must be from 1 to {MAX_WIDTH:,}.")
    if top_k is not None and top_k < 1:
        raise InputError("top-k must be at least 1.")
    if isinstance(bounds, str):
        bounds = [bounds]
    names = DEFAULT_BOUNDS if bounds is None else tuple(bounds)
    for name in names:
        if name not in BOUNDS:
            raise InputError(f"there is no bound {quoted(name)}. Choose from: {', '.join(BOUNDS)}.")
    return Settings(method, names, top_k, width or DEFAULT_WIDTH, seed or 0)
