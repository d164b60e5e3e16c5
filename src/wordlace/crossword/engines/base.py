"""The interface that the native, SQL and SAT engines implement."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import closing
from typing import Self

from wordlace import _native
from wordlace.crossword.engines.task import Letters


class Engine(ABC):
    """Answers questions about one problem. Use it in a `with` block."""

    was_cut_short = False
    """Whether the deadline came while `find` was making its first fill better."""

    @abstractmethod
    def fills(self, deadline: _native.Deadline, seed: int, limit: int | None) -> Generator[Letters]:
        """Every fill once, or OutOfTimeError. The caller will take no more than `limit`."""

    def find(self, deadline: _native.Deadline, seed: int) -> Letters | None:
        """One fill, None if there is proved to be none, or OutOfTimeError."""
        with closing(self.fills(deadline, seed, limit=1)) as found:
            return next(found, None)

    @abstractmethod
    def count(self, deadline: _native.Deadline) -> tuple[bool, int]:
        """Whether the count is complete, and the fills counted."""

    @abstractmethod
    def conflict(self, deadline: _native.Deadline) -> set[str]:
        """After `find` gave None, an unsatisfiable core: slots that cannot be filled together."""

    def what_is_lacking(self, slot: str) -> str:
        """For a core of one slot, the subject of the message "... fits 17A"."""
        return "no usable word"

    def close(self) -> None:  # noqa: B027 (An engine may hold nothing.)
        """Free what the engine holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
