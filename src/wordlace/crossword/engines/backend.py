"""What the engines have in common that hand their search to another program."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import Literal, Self

from wordlace import _native
from wordlace.crossword.engines.task import Letters, Task
from wordlace.errors import InputError, quoted
from wordlace.extras import require

EngineName = Literal["native", "sql", "sat"]
ENGINES: tuple[EngineName, ...] = ("native", "sql", "sat")


class Backend(ABC):
    """One search, for use in a `with` block. Its work starts only at `fills` or `count`."""

    @abstractmethod
    def fills(self, deadline: _native.Deadline, seed: int, limit: int | None) -> Generator[Letters]:
        """Every fill once. The caller will take no more than `limit`. It raises OutOfTimeError."""

    @abstractmethod
    def count(self, deadline: _native.Deadline) -> tuple[bool, int]:
        """Whether the count is complete, and the fills counted."""

    @abstractmethod
    def conflict(self, deadline: _native.Deadline) -> set[str]:
        """After `fills` gave none, slots that are proved not to be fillable together."""

    @abstractmethod
    def close(self) -> None:
        """Free what the search holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


def check_engine(engine: str, database: str | None, **native_only: object) -> None:
    """Refuse an unknown engine, and by name each option given that this one cannot honour."""
    if engine not in ENGINES:
        raise InputError(f"there is no engine {quoted(engine)}. Choose {', '.join(ENGINES)}.")
    if database is not None and engine != "sql":
        raise InputError(f"the {engine} engine cannot honour --database. Use the sql engine.")
    for option, is_given in native_only.items():
        if is_given and engine != "native":
            raise InputError(
                f"the {engine} engine cannot honour --{option}. Use the native engine."
            )
    if engine == "sat":
        require("sat", "the sat engine")


def open_backend(engine: EngineName, task: Task, database: str | None) -> Backend:
    """The SQL or the SAT engine."""
    if engine == "sql":
        from wordlace.crossword.engines.sql.search import SqlSearch

        return SqlSearch(task, database)

    from wordlace.crossword.engines.sat.search import SatSearch

    return SatSearch(task)
