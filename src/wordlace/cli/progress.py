"""A progress bar on standard error, drawn by rich."""

import contextlib
import sys
from collections.abc import Iterator

from wordlace.cli.output import in_terminal
from wordlace.progress import Progress, ProgressCallback


@contextlib.contextmanager
def progress_bar() -> Iterator[ProgressCallback | None]:
    """Yield a callback that shows and updates the bar, or None if stderr is not a terminal."""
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
        if bar.live.is_started:  # Stopping an unstarted bar prints a blank line on a dumb terminal.
            bar.stop()
