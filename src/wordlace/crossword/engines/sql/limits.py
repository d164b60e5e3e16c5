"""Refuses a task whose rows or queries would be too large for a database."""

from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.errors import InputError

# A row has a column for each slot, and must fit in one PostgreSQL page.
MAX_SLOTS = 300
# Under max_shared, each run of a slot is compared with the other entries. DuckDB takes most of a
# gigabyte to plan this many, and a Sunday grid has up to about 90,000.
MAX_COMPARISONS = 100_000


def check_size(task: Task) -> Task:
    """Return the task, if a database can hold its rows and plan its queries."""
    if len(task.slots) > MAX_SLOTS:
        raise InputError(
            f"SQL takes up to {MAX_SLOTS} slots to fill, and this has {len(task.slots):,}. "
            "Fill a part with --only, or use the native engine."
        )
    lengths = [len(cells) for cells in task.slots.values() if OUTSIDE not in cells]
    runs = [n - task.max_shared for n in lengths if task.max_shared and n > task.max_shared]
    if (comparisons := sum(runs) * len(runs)) > MAX_COMPARISONS:
        raise InputError(
            f"SQL takes up to {MAX_COMPARISONS:,} comparisons for --max-shared, and this needs "
            f"{comparisons:,}. Raise --max-shared, fill a part with --only, or use the native "
            "engine."
        )
    return task
