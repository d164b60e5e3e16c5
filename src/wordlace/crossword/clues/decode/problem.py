"""Reduces a crossword to what the solver may see: its pattern, clues, given letters and pins."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from wordlace.crossword.grid import Cell, Grid, Position
from wordlace.crossword.problem import slot_named
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import MAX_WORD_LENGTH, normalize

# A 25 by 25 grid has about 200 slots. Each takes a megabyte or two of memory.
MAX_SLOTS = 400


class ClueProblem(NamedTuple):
    """A grid with only its given letters, and an index for each cell that is in a slot."""

    grid: Grid
    cells: dict[Position, int]
    slots: dict[str, tuple[list[int], str]]
    """By its first slot, each answer's cell indices and clue. A linked one has several slots."""
    pinned: list[str]
    """Each cell's pinned letter or rebus, or an empty string."""


def build_problem(crossword: Crossword, pins: Mapping[str, str]) -> ClueProblem:
    """Erase the solution, including any sign of a rebus, and check and apply the pins."""
    grid = crossword.grid
    hidden = ((at, cell) for at, cell in grid.items() if not cell.is_wall and at not in grid.given)
    grid = grid.with_cells({at: Cell(circled=cell.circled) for at, cell in hidden})
    if not any(crossword.clues.get(slot.name, "").strip() for slot in grid.slots):
        raise InputError("the crossword has no clues. To fill a bare grid, use crossword fill.")
    if len(grid.slots) > MAX_SLOTS or max(len(slot.cells) for slot in grid.slots) > MAX_WORD_LENGTH:
        raise InputError(f"solving takes up to {MAX_SLOTS} entries, of {MAX_WORD_LENGTH} letters.")
    positions = sorted({at for slot in grid.slots for at in slot.cells})
    cells = {at: index for index, at in enumerate(positions)}
    slots = {slot.name: [cells[at] for at in slot.cells] for slot in grid.slots}
    linked = {
        first: [cell for name in (first, *rest) for cell in slots[name]]
        for first, rest in crossword.links.items()
    }
    given = (normalize(grid[at].letters) for at in positions)
    pinned = [letters if re.fullmatch("[A-Z]+", letters) else "" for letters in given]
    for slot, text in pins.items():
        name, letters = slot_named(slot, slots), _parse_pin(text)
        run = linked[name] if len(letters) == len(linked.get(name, ())) else slots[name]
        if len(letters) != len(run):
            raise InputError(
                f"{quoted(text)} has {len(letters)} letters, and {name} has {len(slots[name])}. "
                "Write ? for one that you do not know, and a rebus in braces."
            )
        for cell, letter in zip(run, letters, strict=True):
            shorter, longer = sorted((letter, pinned[cell]), key=len)
            extends_given = positions[cell] in grid.given and longer != pinned[cell] != ""
            if shorter not in ("", longer[:1], longer) or extends_given:
                other = "the puzzle" if positions[cell] in grid.given else "another pin"
                raise InputError(f"{name} has {letter} where {other} has {pinned[cell]}.")
            pinned[cell] = longer
    answers = _answers(crossword, slots, linked)
    if any(
        sum(len(pinned[cell]) or 1 for cell in run) > MAX_WORD_LENGTH for run, _ in answers.values()
    ):
        raise InputError(f"with its rebuses, an entry has over {MAX_WORD_LENGTH} letters.")
    return ClueProblem(grid, cells, answers, pinned)


def _answers(
    crossword: Crossword, slots: dict[str, list[int]], linked: dict[str, list[int]]
) -> dict[str, tuple[list[int], str]]:
    """Each answer's cells and clue.

    The decoder takes a cell at most once in an answer, and a slot in only one. A linked answer
    that breaks this, or is too long, is solved slot by slot from its crossings.
    """
    chains = {first: (first, *rest) for first, rest in crossword.links.items()}
    uses = Counter(name for chain in chains.values() for name in chain)
    answers = {name: (run, crossword.clues.get(name, "")) for name, run in slots.items()}
    for first, chain in chains.items():
        run = linked[first]
        if len(set(run)) == len(run) <= MAX_WORD_LENGTH and all(uses[name] == 1 for name in chain):
            answers[first] = run, answers[first][1]
            for name in chain[1:]:
                del answers[name]
        else:
            answers[first] = slots[first], ""
    return answers


def _parse_pin(text: str) -> list[str]:
    """A pattern in which letters in braces share a cell.

    >>> _parse_pin("s{cat}?er")
    ['S', 'CAT', '', 'E', 'R']
    """
    parts = re.split(r"\{([A-Za-z]+)\}", str(text))
    if len(parts) == 1:
        return parse_pattern(text)
    cells: list[str] = []
    for at, part in enumerate(parts):
        cells += [part.upper()] if at % 2 else parse_pattern(part) if part.strip() else []
    return cells


def parse_pattern(pattern: str | int) -> list[str]:
    """The letter at each position, or "" if it is unknown. A number gives only the length.

    >>> parse_pattern("n?.a"), parse_pattern("2")
    (['N', '', '', 'A'], ['', ''])
    """
    text = re.sub(r"[\s'\u2019-]", "", normalize(str(pattern)))
    text = "?" * int(text) if re.fullmatch("[0-9]{1,2}", text) else text
    if not re.fullmatch(f"[A-Z?._]{{1,{MAX_WORD_LENGTH}}}", text):
        raise InputError(
            f"{quoted(pattern)} is not a pattern. Give a length up to {MAX_WORD_LENGTH}, "
            "or letters from A to Z with ? for each unknown one, as in N???."
        )
    return [letter if letter.isalpha() else "" for letter in text]
