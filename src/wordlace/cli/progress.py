"""A progress bar, for a person who is watching."""

import contextlib
import sys
from collections.abc import Callable, Iterator

# What is going on, and the share of it that is done, if that is known.
Report = Callable[[str, float | None], None]


@contextlib.contextmanager
def progress_bar() -> Iterator[Report | None]:
    """A way to report, if standard error is a terminal. The bar shows from the first report."""
    if not sys.stderr.isatty():
        yield None
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
    )
    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task("", total=None)

    def report(doing: str, share: float | None) -> None:
        shown = "".join(filter(str.isprintable, doing))[-60:]
        bar.update(task, description=shown, total=None if share is None else 1, completed=share)
        bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:  # Or a dumb terminal would get a blank line.
            bar.stop()
