"""The rules on clues: missing and repeated ones, giveaways, enumerations and cross-references."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from wordlace.crossword.checking.entry_rules import Entry, is_made_of_words
from wordlace.crossword.checking.giveaways import find_giveaways
from wordlace.crossword.checking.results import Finding, Level, Style, finding, listed
from wordlace.crossword.clue_list import clue_list
from wordlace.crossword.enumerations import enumeration_at_end, letters_counted
from wordlace.crossword.grid import Slot
from wordlace.crossword.markup import plain_text
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import quoted
from wordlace.words.loading import whole_bundled_list
from wordlace.words.wordlist import WordList

_SEE = re.compile(r"(?i)see (\d{1,4})\b[ -]?([ad])?")
# Such as "17-Across", "3 Down" or "17-, 23- and 40-Across". In lower case it may be wordplay.
_REFERENCE = re.compile(r"\b((?:\d{1,4}-,? (?:and |or |& )?){0,20}\d{1,4})[- ](Across|Down)\b")


class _Clue(NamedTuple):
    slots: Sequence[Slot]
    text: str
    answer: str
    """It is empty until all of the slots are full."""

    @property
    def name(self) -> str:
        return self.slots[0].name


def check_clues(
    crossword: Crossword, entries: list[Entry], words: WordList, style: Style
) -> Iterator[Finding]:
    """The findings on clues. A slot needs no clue until it is full."""
    by_slot = {entry.slot.name: entry.word for entry in entries}
    clues = [
        _Clue(line.slots, plain_text(line.runs).strip(), _answer(line.slots, by_slot))
        for line in clue_list(crossword)
        if not line.continues
    ]
    written = [clue for clue in clues if clue.text]
    covered = {slot.name for clue in written for slot in clue.slots}
    if missing := [clue.slots[0] for clue in clues if clue.answer and clue.name not in covered]:
        level: Level = "error" if written and len(entries) == len(crossword.grid.slots) else "note"
        names = listed(slot.name for slot in missing)
        message = f"There is no clue for {names}." if written else "There are no clues yet."
        yield finding("missing-clue", level, message, missing)
    yield from _repeats(written)
    yield from _cross_references(crossword, written)
    yield from _enumerations(crossword, clues, words, style)
    for clue in written:
        text = _REFERENCE.sub("0", clue.text)  # "See 3-Down" does not give away DOWN.
        yield from find_giveaways(clue.slots, text, clue.answer, entries)


def _answer(slots: Sequence[Slot], words: Mapping[str, str]) -> str:
    parts = [words.get(slot.name, "") for slot in slots]
    return "".join(parts) if all(parts) else ""


def _repeats(clues: list[_Clue]) -> Iterator[Finding]:
    """Clues such as "See 17-Across" and "-" are alike by design."""
    by_text: dict[str, list[_Clue]] = {}
    for clue in clues:
        if not _SEE.match(clue.text) and any(map(str.isalnum, clue.text)):
            text = clue.text.rpartition("(")[0] if enumeration_at_end(clue.text) else clue.text
            by_text.setdefault(" ".join(text.casefold().split()), []).append(clue)
    for same in by_text.values():
        if len(same) > 1:
            names = listed(clue.name for clue in same)
            message = f"{names} have the same clue, {quoted(same[0].text)}."
            yield finding("repeated-clue", "warning", message, [clue.slots[0] for clue in same])


def _cross_references(crossword: Crossword, clues: list[_Clue]) -> Iterator[Finding]:
    names = {slot.name for slot in crossword.grid.slots}
    for clue in clues:
        for numbers, direction in _REFERENCE.findall(clue.text):
            for number in re.findall(r"\d+", numbers):
                if number + direction[0] not in names:
                    message = f"The clue for {clue.name} names {number}-{direction}: no such slot."
                    yield finding("cross-reference", "warning", message, clue.slots[:1])
    for name in crossword._unknown_slots():
        message = f"There is a clue for {quoted(name)}, but no such slot."
        yield finding("cross-reference", "warning", message)


def _enumerations(
    crossword: Crossword, clues: list[_Clue], words: WordList, style: Style
) -> Iterator[Finding]:
    at_end = {clue.name: enumeration_at_end(clue.text) for clue in clues if clue.text}
    # In an American puzzle, a rare number in brackets may be part of its clue.
    is_custom = style != "american" or 2 * sum(map(bool, at_end.values())) > len(at_end)
    for clue in clues:
        stated = crossword.enumerations.get(clue.name, "")
        for enumeration in sorted({stated, at_end.get(clue.name, "")}):
            if not (promised := letters_counted(enumeration)):
                continue
            cells = [at for slot in clue.slots for at in slot.cells]
            letters = sum(len(crossword.grid[at].letters) or 1 for at in cells)
            start = f"{clue.name} has the enumeration {quoted(enumeration)}"
            if promised not in (letters, len(cells), letters + _cells_referring_to(clue, clues)):
                level: Level = "error" if is_custom or enumeration == stated else "warning"
                yield finding("enumeration", level, f"{start}, but {letters} letters.", clue.slots)
            elif parts := _wrong_parts(clue.answer, enumeration, words):
                message = f"{start}, which makes it {' '.join(parts)}."
                yield finding("enumeration", "warning", message, clue.slots)


def _cells_referring_to(head: _Clue, clues: list[_Clue]) -> int:
    """The length of the slots clued "See 1", which is how a format without links has them."""
    return sum(
        len(clue.slots[0].cells)
        for clue in clues
        if (see := _SEE.match(clue.text))
        and see[1] == head.name[:-1]
        and (see[2] or head.name[-1]).upper() == head.name[-1]
    )


def _wrong_parts(answer: str, enumeration: str, words: WordList) -> list[str]:
    """The parts of a phrase, if the enumeration cuts out a piece that is no word."""
    if not re.fullmatch(r"\d+([-,]\d+)+", enumeration):
        return []
    ends = list(accumulate(map(int, re.findall(r"\d+", enumeration)), initial=0))
    if ends[-1] != len(answer) or not is_made_of_words(answer):
        return []
    parts = [answer[start:end] for start, end in pairwise(ends)]
    english = whole_bundled_list()
    are_words = all(len(part) <= 2 or part in words or part in english for part in parts)
    return [] if are_words else parts
