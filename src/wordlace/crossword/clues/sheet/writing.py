"""Writes a crossword's clues as a table, with a row for each clue."""

import os

from wordlace.crossword.clue_list import clue_list
from wordlace.crossword.markup import format_markup
from wordlace.crossword.puzzle import AnyCrossword, as_crossword
from wordlace.errors import InputError
from wordlace.files.reading import AnyPath
from wordlace.files.spreadsheets import format_table
from wordlace.files.writing import write_atomically

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t", "": ","}


def write_clue_sheet(crossword: AnyCrossword, path: AnyPath) -> None:
    """Write the slots, answers and clues of `crossword` to `path`, a .csv or .tsv file.

    `apply_clue_sheet` reads it back. Raises InputError for a name with another extension, and
    StorageError if the file cannot be written.
    """
    extension = os.path.splitext(path)[1].lower()
    if extension not in _SEPARATORS:
        raise InputError(f"a clue sheet is a plain table. End {os.fspath(path)} with .csv or .tsv.")
    write_atomically(os.fspath(path), render_sheet(crossword, _SEPARATORS[extension]))


def render_sheet(crossword: AnyCrossword, separator: str = ",") -> bytes:
    """The table. It has a column of enumerations only if the crossword uses them."""
    crossword = as_crossword(crossword)
    entries = crossword.entries
    rows = [["Slot", "Answer", "Clue", "Enumeration"]] + [
        [
            " ".join(slot.name for slot in line.slots),
            " ".join(entries[slot.name] for slot in line.slots),
            format_markup(line.runs),
            crossword.enumerations.get(line.name, ""),
        ]
        for line in clue_list(crossword)
        if not line.continues
    ]
    is_enumerated = crossword.enumerations or crossword.show_enumerations
    return format_table(rows if is_enumerated else [row[:-1] for row in rows], separator)
