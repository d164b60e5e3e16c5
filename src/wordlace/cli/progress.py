"""A progress bar, for a person who is watching."""

import contextlib
import sys
from collections.abc import Iterator

from wordlace.cli.output import in_terminal
from wordlace.progress import Progress, Report


@contextlib.contextmanager
def progress_bar() -> Iterator[Report | None]:
    """A way to report, if standard error is a terminal. The bar shows from the first report."""
    if not sys.stderr.isatty():
        yield None
        return

    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    )
    # With both streams on one terminal, rich prints any results above the bar.
    console = Console(stderr=True, soft_wrap=True)
    bar = bars.Progress(*columns, console=console, transient=True, redirect_stdout=in_terminal())
    task = bar.add_task("", total=None)

    def report(progress: Progress) -> None:
        shown, share = "".join(filter(str.isprintable, progress.text))[-60:], progress.share
        bar.update(task, description=shown, total=None if share is None else 1, completed=share)
        bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:  # Or a dumb terminal would get a blank line.
            bar.stop()
