"""Finds the slots that a row of a clue sheet is for, although the grid may have changed since.

A clue belongs to its answer, so the answer outranks the slot's name.
"""

from typing import Literal, NamedTuple

from wordlace.crossword.clues.sheet.reading import SheetRow, slot_names
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import join_phrase, normalize

# From the surest to the least sure. An "unconfirmed" match rests on an unfinished answer.
Evidence = Literal["exact", "moved", "unconfirmed"]
EVIDENCE: tuple[Evidence, ...] = ("exact", "moved", "unconfirmed")
_EMPTY = "."


class Match(NamedTuple):
    """A row's slot, followed by those that its answer runs on into."""

    slots: tuple[str, ...]
    evidence: Evidence


class Matcher:
    """Matches rows to the slots of one crossword."""

    def __init__(self, crossword: Crossword) -> None:
        self._entries = {name: _spelled(entry) for name, entry in crossword.entries.items()}
        self._chains = {first: (first, *rest) for first, rest in crossword.links.items()}
        self._by_answer: dict[str, list[tuple[str, ...]]] = {}
        for chain in [*((name,) for name in self._entries), *self._chains.values()]:
            self._by_answer.setdefault(self._letters(chain), []).append(chain)

    def match(self, row: SheetRow) -> Match:
        """Raises InputError, with the reason, if the row is not surely for any slot."""
        names, answer = tuple(slot_names(row.slot)), _spelled(row.answer)
        if len(set(names)) < len(names):
            raise InputError(f"{quoted(row.slot)} names a slot twice")
        are_slots = bool(names) and all(name in self._entries for name in names)
        chains = [names, self._chains.get(names[0], names)] if are_slots else []
        if not answer and chains:
            return Match(names, "exact")
        if not answer:
            raise InputError(f"the grid has no slot {quoted(row.slot)}, and the row has no answer")
        if any(self._letters(chain) == answer for chain in chains):
            return Match(names, "exact")
        if _EMPTY not in answer and (places := self._places_of(row.answer, len(names))):
            return Match(places, "moved" if names else "exact")
        if any(_are_compatible(self._letters(chain), answer) for chain in chains):
            return Match(names, "unconfirmed")
        now = f", where {' '.join(names)} is {self._letters(names)}" if are_slots else ""
        raise InputError(f"{quoted(row.answer)} is not in the grid{now}")

    def _places_of(self, answer: str, slot_count: int) -> tuple[str, ...]:
        """The slots of a whole answer, or else of each part of a linked one."""
        parts = answer.split()
        if _spelled(answer) in self._by_answer or len(parts) != slot_count:
            parts = [answer]
        places = [self._by_answer.get(_spelled(part), []) for part in parts]
        if not all(places):
            return ()
        slots = tuple(name for each in places for name in each[0])
        if any(len(each) > 1 for each in places) or len(set(slots)) < len(slots):
            raise InputError(f"{quoted(answer)} fits more than one slot. Correct the row's slot")
        return slots

    def _letters(self, slots: tuple[str, ...]) -> str:
        return "".join(self._entries[name] for name in slots)


def _spelled(answer: str) -> str:
    """An answer without accents or punctuation. Among capitals, a dot is an empty cell."""
    parts = answer.split(_EMPTY) if answer == answer.upper() else [answer]
    return _EMPTY.join(normalize(join_phrase(part)) for part in parts)


def _are_compatible(entry: str, answer: str) -> bool:
    pairs = zip(entry, answer, strict=False)
    return len(entry) == len(answer) and all(a == b or _EMPTY in (a, b) for a, b in pairs)
