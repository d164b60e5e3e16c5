"""Puts the clues of a sheet into a crossword, and reports every row that needs a second look."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from wordlace.crossword.clue_list import clue_runs
from wordlace.crossword.clues.sheet.matching import EVIDENCE, Match, Matcher
from wordlace.crossword.clues.sheet.reading import SheetRow, read_sheet
from wordlace.crossword.enumerations import enumeration_at_end, letters_counted, tidy_enumeration
from wordlace.crossword.markup import format_markup
from wordlace.crossword.puzzle import AnyCrossword, Crossword, as_crossword
from wordlace.errors import InputError, quoted
from wordlace.files.reading import AnyPath, display_name
from wordlace.files.spreadsheets import is_error_value

_Warn = Callable[[SheetRow, str], None]


@dataclass(frozen=True, kw_only=True)
class ClueSheetResult:
    """The outcome of `apply_clue_sheet`."""

    crossword: Crossword
    changed: tuple[str, ...]
    """The slots whose clue, link or enumeration is new."""
    warnings: tuple[str, ...]
    """The rows that were skipped or followed to another slot, and why."""


def apply_clue_sheet(crossword: AnyCrossword, path: AnyPath) -> ClueSheetResult:
    """Return `crossword` with the clues of the table at `path`, as `write_clue_sheet` makes it.

    A row goes to the slot that now has its answer. One that has no sure slot is skipped with a
    warning, and a slot with no row keeps its clue. Raises InputError if the file is not a clue
    sheet, or none of its rows is for this crossword.
    """
    old, name = as_crossword(crossword), display_name(path)
    rows, doubts = read_sheet(path)
    remarks: list[tuple[int, str]] = []

    def warn(row: SheetRow, text: str) -> None:
        remarks.append((row.line, text))

    placed = _place(old, rows, warn)
    if not placed:
        reasons = [*doubts, *(f"line {line}: {text}" for line, text in remarks), "it is empty"]
        raise InputError(f"no row of {name} is for this crossword: {reasons[0]}.")
    links = {first: match.slots[1:] for first, (match, _) in placed.items() if match.slots[1:]}
    new = replace(old, links={**old.links, **links})
    rows_by_slot = {first: row for first, (_, row) in placed.items()}
    new = replace(new, enumerations=_enumerations(new, rows_by_slot, warn))
    new = new.with_markup(_new_clues(old, rows_by_slot, warn))
    warnings = [*doubts, *(f"line {line}: {text}" for line, text in sorted(remarks))]
    return ClueSheetResult(
        crossword=new,
        changed=tuple(slot for slot in old.entries if _cluing(old, slot) != _cluing(new, slot)),
        warnings=tuple(f"{name}: {text}" for text in warnings),
    )


def _place(
    crossword: Crossword, rows: Iterable[SheetRow], warn: _Warn
) -> dict[str, tuple[Match, SheetRow]]:
    """The row for each slot. Of several, one with a clue wins, then the surest, then the first."""
    matcher, matches = Matcher(crossword), []
    for row in rows:
        try:
            matches.append((matcher.match(row), row))
        except InputError as error:
            if row.clue:
                warn(row, f"skipped, as {error}")
    matches.sort(key=lambda each: (not each[1].clue, EVIDENCE.index(each[0].evidence)))
    placed: dict[str, tuple[Match, SheetRow]] = {}
    for match, row in matches:
        slot = match.slots[0]
        _, chosen = placed.setdefault(slot, (match, row))
        if not row.clue:
            continue
        if row.clue != chosen.clue:
            warn(row, f"skipped, as line {chosen.line} has a clue for {slot} too")
        elif match.evidence == "moved":
            warn(row, f"{quoted(row.answer)} is now at {' '.join(match.slots)}, and its clue too")
        elif match.evidence == "unconfirmed":
            warn(row, f"the answer or the entry is unfinished, so check that the clue suits {slot}")
    return placed


def _new_clues(crossword: Crossword, rows: Mapping[str, SheetRow], warn: _Warn) -> dict[str, str]:
    clues = {}
    for slot, row in rows.items():
        current = format_markup(clue_runs(crossword, slot)).strip()
        if row.clue == current:
            continue
        if is_error_value(row.clue):
            warn(row, f"skipped, as the clue is the error {row.clue}. Start it with an apostrophe")
        elif _has_lost_letters(row.clue, current):
            warn(row, "skipped, as letters of the clue became ?. Save the sheet as CSV UTF-8")
        elif row.clue:
            clues[slot] = row.clue
        else:
            warn(row, f"the clue is empty, so {slot} keeps the one that it has")
    return clues


def _has_lost_letters(clue: str, original: str) -> bool:
    """Whether a clue is the original, with a ? for each character that an old encoding lacks."""
    pairs = zip(clue, original, strict=False)
    is_same = all(new == old or (new == "?" and not old.isascii()) for new, old in pairs)
    return is_same and len(clue) == len(original)


def _enumerations(
    crossword: Crossword, rows: Mapping[str, SheetRow], warn: _Warn
) -> dict[str, str]:
    """The crossword's enumerations, with those of the rows if they add up."""
    enumerations, entries = dict(crossword.enumerations), crossword.entries
    for slot, row in rows.items():
        if row.enumeration is None or row.enumeration == enumerations.get(slot, ""):
            continue
        # A spreadsheet takes a typed (5) for the number -5.
        text = tidy_enumeration(re.sub(r"^-", "", row.enumeration))
        letters = sum(len(entries[each]) for each in (slot, *crossword.links.get(slot, ())))
        if not text or (enumeration_at_end(f"({text})") and letters_counted(text) == letters):
            enumerations[slot] = text
        else:
            given = quoted(row.enumeration)
            warn(row, f"the enumeration {given} was left out, as {slot} has {letters} letters")
    return enumerations


def _cluing(crossword: Crossword, slot: str) -> object:
    return clue_runs(crossword, slot), crossword.links.get(slot), crossword.enumerations.get(slot)
