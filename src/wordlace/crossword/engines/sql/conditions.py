"""Writes a crossword's constraints as the conditions of a WHERE clause."""

from collections.abc import Callable, Iterable, Iterator

from wordlace.crossword.engines.sql.join_order import Bindings, Position
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.words.spelling import is_letter


def literal(text: str) -> str:
    """A string literal. Anything but a letter matches no word, so it becomes a space."""
    return f"'{text if text.isalpha() else ''.join(c if is_letter(c) else ' ' for c in text)}'"


def literals(texts: Iterable[str]) -> str:
    return f"({', '.join(map(literal, texts))})"


def unary_conditions(task: Task, slot: str) -> Iterator[str]:
    """The conditions on a slot's word that do not depend on the other slots."""
    cells = task.slots[slot]
    for number, cell in enumerate(cells, 1):
        if cell == OUTSIDE:
            continue
        if letters := task.allowed[cell]:
            yield f"c{number} IN {literals(letters)}"
        if (first := cells.index(cell) + 1) < number:
            yield f"c{number} = c{first}"
    placed = () if OUTSIDE in cells else task.placed
    banned = task.excluded + (() if task.allow_repeats else placed)
    if same_length := [word for word in banned if len(word) == len(cells)]:
        yield f"word NOT IN {literals(same_length)}"
    if placed:
        yield from _shares_no_run(task, slot, "word", literal(" ".join(placed)))


def join_conditions(
    table: str, bindings: Bindings, letter_at: Callable[[Position], str]
) -> Iterator[str]:
    """The join conditions: a row of `table` agrees with the slots that it crosses."""
    return _conjunction(
        f"{table}.c{number} = {letter_at(position)}" for number, position in bindings.items()
    )


def repeat_conditions(task: Task, slot: str, word: str, earlier: dict[str, str]) -> Iterator[str]:
    """The conditions that `word` neither repeats an earlier entry nor shares a long run with it."""
    if OUTSIDE in task.slots[slot]:
        return
    whole = {name: entry for name, entry in earlier.items() if OUTSIDE not in task.slots[name]}
    length = len(task.slots[slot])
    same_length = [entry for name, entry in whole.items() if len(task.slots[name]) == length]
    if same_length and not task.allow_repeats:
        yield f"{word} NOT IN ({', '.join(same_length)})"
    max_shared = task.max_shared or 0
    if long := [entry for name, entry in whole.items() if len(task.slots[name]) > max_shared]:
        others = " || ' ' || ".join(long)
        yield from _conjunction(_shares_no_run(task, slot, word, f"({others})"))


def _conjunction(conditions: Iterable[str]) -> Iterator[str]:
    """One condition in parentheses, since SQLite refuses a chain of more than 1,000 ANDs."""
    if terms := list(conditions):
        yield f"({' AND '.join(terms)})" if len(terms) > 1 else terms[0]


def _shares_no_run(task: Task, slot: str, word: str, others: str) -> Iterator[str]:
    if task.max_shared:
        for start in range(1, len(task.slots[slot]) - task.max_shared + 1):
            yield f"{others} NOT LIKE '%' || substr({word}, {start}, {task.max_shared + 1}) || '%'"
