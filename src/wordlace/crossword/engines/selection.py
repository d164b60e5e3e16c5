"""Opens an engine by its name, and refuses the options that it cannot honour."""

from typing import Literal

from wordlace.crossword.engines.base import Engine
from wordlace.crossword.engines.native.engine import NativeEngine, NativeOptions
from wordlace.crossword.engines.task import Task
from wordlace.errors import InputError, quoted
from wordlace.extras import require

EngineName = Literal["native", "sql", "sat"]
ENGINES: tuple[EngineName, ...] = ("native", "sql", "sat")


def open_engine(
    name: EngineName, task: Task, database: str | None, options: NativeOptions | None = None
) -> Engine:
    """The named engine for a task. The SQL and SAT engines are imported only when chosen."""
    options = options or NativeOptions()
    check_engine(name, database, **options.requested(), **{"no-related": not task.allow_related})
    if name == "sql":
        from wordlace.crossword.engines.sql.engine import SqlEngine

        return SqlEngine(task, database)
    if name == "sat":
        from wordlace.crossword.engines.sat.engine import SatEngine

        return SatEngine(task)
    return NativeEngine(task, options)


def check_engine(name: str, database: str | None, **native_only: object) -> None:
    """Refuse an unknown engine. Unless it is the native one, refuse each true `native_only`."""
    if name not in ENGINES:
        raise InputError(f"there is no engine {quoted(name)}. Choose {', '.join(ENGINES)}.")
    if database is not None and name != "sql":
        raise InputError(f"the {name} engine cannot honour --database. Use the sql engine.")
    for option, is_given in native_only.items():
        if is_given and name != "native":
            raise InputError(f"the {name} engine cannot honour --{option}. Use the native engine.")
    if name == "sat":
        require("sat", "the sat engine")
