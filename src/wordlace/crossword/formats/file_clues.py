"""Turns the clues that a file has into a crossword's, and back, whatever the format."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from wordlace.crossword.clue_list import ListedClue
from wordlace.crossword.enumerations import tidy_enumeration
from wordlace.crossword.formats.source import Source
from wordlace.crossword.markup import Run, format_markup, plain_text
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import quoted

_CROSS_REFERENCE = re.compile(r"(?i)see\s(\d+)[\s-]?(?:a|ac|across|d|dn|down)?\.?")


class FileClue(NamedTuple):
    """A clue as a file has it."""

    slots: tuple[str, ...]
    """The name of its slot, and of any that its answer runs on into."""
    runs: list[Run]
    enumeration: str = ""


def with_clues(crossword: Crossword, given: Iterable[FileClue], source: Source) -> Crossword:
    """Keep the first clue for each slot of the grid, and warn about the others.

    A bare "See 1" that only repeats a link is dropped, since `clue_list` writes those afresh.
    """
    names = {slot.name for slot in crossword.grid.slots}
    clues = [clue for clue in given if _text(clue) or clue.enumeration or len(clue.slots) > 1]
    heads = {(name, clue.slots[0][:-1]) for clue in clues for name in clue.slots[1:]}
    chains = {clue.slots for clue in clues if not is_cross_reference(clue.runs)}
    kept: dict[str, FileClue] = {}
    unmatched = []
    for clue in clues:
        first, slots = (*clue.slots, "")[0], set(clue.slots)
        if (see := _CROSS_REFERENCE.fullmatch(_text(clue))) and (first, see[1]) in heads:
            continue
        if see and len(slots) > 1 and clue.slots in chains:  # It has the whole answer's cells.
            continue
        if slots and slots <= names and len(slots) == len(clue.slots) and first not in kept:
            kept[first] = clue
        elif _text(clue):
            unmatched.append(_text(clue))
    if unmatched:
        source.warn(
            f"clues with no entry of their own were left out: {len(unmatched)}, "
            f"starting with {quoted(unmatched[0])}"
        )
    return replace(
        crossword,
        links={name: clue.slots[1:] for name, clue in kept.items()},
        enumerations={name: tidy_enumeration(clue.enumeration) for name, clue in kept.items()},
    ).with_markup({name: format_markup(clue.runs) for name, clue in kept.items() if _text(clue)})


def is_cross_reference(runs: Iterable[Run]) -> bool:
    """Whether a clue only points to another, as "See 1" does."""
    return bool(_CROSS_REFERENCE.fullmatch(plain_text(runs).strip()))


def shown_enumeration(clue: ListedClue, crossword: Crossword) -> str:
    """The enumeration that is printed after a clue's own text, or "" if none is."""
    return clue.enumeration if clue.printed(crossword.show_enumerations) != clue.runs else ""


def _text(clue: FileClue) -> str:
    return plain_text(clue.runs).strip()
