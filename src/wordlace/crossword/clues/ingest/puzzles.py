"""Reads a puzzle as records: each clue in plain text, with the whole of its answer.

A format with no links still has linked clues, as "See 17-Across" and "With 20-Across, ...". Such
an answer is joined if the clues say how, and is otherwise left out, as half of it would be wrong.
"""

import os
import re
from collections.abc import Iterator

from wordlace.crossword.clues.ingest.records import Record, find_date, make_record
from wordlace.crossword.enumerations import enumeration_at_end, letters_counted
from wordlace.crossword.formats.files import parse
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError

_DIRECTION = r"(?:across|down|ac|dn|a|d)\b"
_SEE = re.compile(rf"(?i)see (\d{{1,4}})[ -]?({_DIRECTION})?\.?")
_WITH = re.compile(
    rf"(?i)with ((?:\d{{1,4}}[ -]?(?:{_DIRECTION})?,? (?:and |& )?){{0,9}}"
    rf"\d{{1,4}}[ -]?{_DIRECTION})[,:] (.+)"
)


def puzzle_records(data: bytes, name: str) -> Iterator[Record]:
    """The records of the puzzle in a file. Raises InputError if it is bad or has no solution."""
    puzzle = parse(data, name).crossword
    grid = puzzle.grid
    if len({cell.letters for _, cell in grid.items()} - {""}) < 2:  # Contests use all Xs.
        raise InputError(f"{name} has no solution, or it is locked or blanked out.")
    date = max(map(find_date, (puzzle.date, puzzle.title, os.path.basename(name))), key=len)
    cells = {slot.name: slot.cells for slot in grid.slots}
    for names, clue in _whole_clues(puzzle):
        answer = [at for each in names for at in cells[each]]
        # A cell with two readings may need one across and the other down.
        if all(grid[at].letters and at not in grid.alternatives for at in answer):
            record = make_record("".join(grid[at].letters for at in answer), clue, date)
            if record:
                yield record


def _whole_clues(puzzle: Crossword) -> Iterator[tuple[list[str], str]]:
    """Each clue that stands by itself, after the names of its slots."""
    entries = puzzle.entries
    heads = {
        name: _named_slot(see[1], see[2], name, entries)
        for name, clue in puzzle.clues.items()
        if (see := _SEE.fullmatch(clue))
    }
    for name in entries:
        clue = puzzle.clues.get(name, "")
        if name in heads or not clue.strip("-\u2013\u2014"):  # A dash stands for no clue.
            continue
        further = [each for each, head in heads.items() if head == name]
        if name in puzzle.links:
            yield [name, *puzzle.links[name]], clue
        elif further and (parts := _WITH.fullmatch(clue)):
            if sorted(named := _slots_in(parts[1])) == sorted(further):
                yield [name, *named], parts[2]
        elif not further or _counts(clue, entries[name]):
            yield [name], clue
        elif len(further) == 1 and _counts(clue, entries[name] + entries[further[0]]):
            yield [name, *further], clue


def _named_slot(number: str, direction: str | None, within: str, entries: dict[str, str]) -> str:
    """With no direction, a number means the referring clue's own, if the grid has that slot."""
    ways = direction[0].upper() if direction else within[-1] + "AD"
    return next((name for way in ways if (name := f"{int(number)}{way}") in entries), "")


def _slots_in(text: str) -> list[str]:
    """The slots in a list such as "4-, 9-Across and 2-Down"."""
    found = re.findall(rf"(?i)(\d+)(?=.*?(?<![a-z])({_DIRECTION}))", text)
    return [f"{int(number)}{direction[0].upper()}" for number, direction in found]


def _counts(clue: str, answer: str) -> bool:
    """Whether the clue ends with an enumeration of just these letters."""
    return letters_counted(enumeration_at_end(clue)) == len(answer)
