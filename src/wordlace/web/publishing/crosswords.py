"""Prepares a crossword for the Solve view of a published page."""

import json

from wordlace.crossword.formats.plain_text import sanitize
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError, quoted
from wordlace.web.playable import Playable, playable_of
from wordlace.web.publishing.catalogue import Entry
from wordlace.web.publishing.items import Item
from wordlace.web.publishing.packing import digest, pack


def crossword_item(crossword: Crossword) -> Item:
    """Raises InputError if the crossword has no clues."""
    warnings: list[str] = []
    puzzle = playable_of(sanitize(crossword, warnings))
    label = quoted(puzzle.title) if puzzle.title else "the crossword"
    own_slots = [clue.slots[0] for clue in puzzle.clues if not clue.continues]
    unclued = [name for name in own_slots if not crossword.clues.get(name, "").strip()]
    if unclued == own_slots:
        raise InputError(f"{label} has no clues, so nobody could solve it. Write them first.")
    if unclued:
        warnings.append(f"these slots have no clue: {quoted(' '.join(unclued))}")
    if any(cell.kind == "open" and not cell.answers for cell in puzzle.cells):
        warnings.append("it lacks all or part of its solution, so that cannot be checked")
    size = f"{puzzle.width} by {len(puzzle.cells) // puzzle.width}"
    entry = Entry(
        kind="crossword",
        id=_identity(puzzle),
        name=puzzle.title or "Crossword",
        about=" · ".join(filter(None, [puzzle.author, size])),
    )
    packed = pack({"id": entry.id, "puzzle": puzzle.model_dump()})
    return Item(entry, packed, tuple(f"{label}: {warning}." for warning in warnings))


def _identity(puzzle: Playable) -> str:
    """A name that outlasts corrections to the clues. Links and saved progress depend on it."""
    cells = [(cell.kind, cell.answers[:1]) for cell in puzzle.cells]
    # Without a solution, only the clues tell two puzzles of one pattern apart.
    is_complete = all(answers or kind != "open" for kind, answers in cells)
    clues = [] if is_complete else [run.text for clue in puzzle.clues for run in clue.runs]
    return digest(json.dumps([puzzle.width, cells, clues]).encode())
