"""The rules of a crossword as conditions in SQL."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from wordlace.crossword.engines.sql.plan import Known, Place
from wordlace.crossword.engines.sql.shelves import literal, literals
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE


def on_its_own(task: Task, slot: str) -> Iterator[str]:
    """What a slot asks of a word, whatever the other slots get."""
    cells = task.slots[slot]
    for number, cell in enumerate(cells, 1):
        if cell == OUTSIDE:
            continue
        if letters := task.allowed[cell]:
            yield f"c{number} IN {literals(letters)}"
        if (first := cells.index(cell) + 1) < number:
            yield f"c{number} = c{first}"
    placed = () if OUTSIDE in cells else task.placed
    barred = task.excluded + (() if task.allow_repeats else placed)
    if alike := [word for word in barred if len(word) == len(cells)]:
        yield f"word NOT IN {literals(alike)}"
    if placed:
        yield from _shares_no_run(task, slot, "word", literal(" ".join(placed)))


def crossings(table: str, known: Known, letter_at: Callable[[Place], str]) -> Iterator[str]:
    """That a row of `table` has the letters which other slots have put there."""
    return _as_one(f"{table}.c{number} = {letter_at(place)}" for number, place in known.items())


def unlike(task: Task, slot: str, word: str, earlier: Mapping[str, str]) -> Iterator[str]:
    """That `word` neither repeats the entry of an earlier slot, nor is too like it."""
    if OUTSIDE in task.slots[slot]:
        return
    whole = {name: entry for name, entry in earlier.items() if OUTSIDE not in task.slots[name]}
    length = len(task.slots[slot])
    alike = [entry for name, entry in whole.items() if len(task.slots[name]) == length]
    if alike and not task.allow_repeats:
        yield f"{word} NOT IN ({', '.join(alike)})"
    most = task.max_shared or 0
    if long := [entry for name, entry in whole.items() if len(task.slots[name]) > most]:
        yield from _as_one(_shares_no_run(task, slot, word, "(" + " || ' ' || ".join(long) + ")"))


def _as_one(conditions: Iterable[str]) -> Iterator[str]:
    """In brackets, since SQLite refuses a chain of more than 1,000 ANDs."""
    if some := list(conditions):
        yield f"({' AND '.join(some)})" if len(some) > 1 else some[0]


def _shares_no_run(task: Task, slot: str, word: str, others: str) -> Iterator[str]:
    if task.max_shared:
        for start in range(1, len(task.slots[slot]) - task.max_shared + 1):
            yield f"{others} NOT LIKE '%' || substr({word}, {start}, {task.max_shared + 1}) || '%'"
