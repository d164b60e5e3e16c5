"""Keeps passes over many words, written in Python, within a time limit."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from wordlace import _native

# A function that raises once time is up.
CheckTime = Callable[[], None]
Item = TypeVar("Item")

# Even the slowest pass, which builds a solver's model, takes only milliseconds for this many.
ITEMS_PER_TIME_CHECK = 1000
# Stopping a third-party solver and freeing a search's objects take time in proportion to their
# size. It is at most about this share of the time that building them took.
_CLEAN_UP_SHARE = 0.05


def no_time_limit() -> None:
    """The CheckTime that never raises."""


def timed(items: Iterable[Item], check_time: CheckTime) -> Iterator[Item]:
    """Iterate over `items`, and call `check_time` now and then."""

    def batches() -> Iterator[list[Item]]:
        rest = iter(items)
        while batch := list(islice(rest, ITEMS_PER_TIME_CHECK)):
            yield batch
            if len(batch) == ITEMS_PER_TIME_CHECK:
                check_time()

    return chain.from_iterable(batches())


def words_of(graph: _native.Graph) -> Iterator[str]:
    """A graph's words, converted a few at a time, so that a pass over them can stop anywhere."""
    starts = range(0, len(graph), ITEMS_PER_TIME_CHECK)
    return chain.from_iterable(graph.words(at, at + ITEMS_PER_TIME_CHECK) for at in starts)


def before_clean_up(seconds: float) -> float:
    """How long a search in Python may run, so as to have returned within `seconds`."""
    return seconds * (1 - _CLEAN_UP_SHARE)
