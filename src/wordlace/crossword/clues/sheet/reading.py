"""Reads the rows of a clue sheet, as a spreadsheet has saved it or a person has typed it."""

import re
from typing import NamedTuple

from wordlace.errors import InputError
from wordlace.files.reading import AnyPath, display_name, read_bytes
from wordlace.files.spreadsheets import unprotected
from wordlace.files.tables import Table
from wordlace.files.text import decode

MAX_SHEET_BYTES = 4 * 2**20

_REQUIRED = {"clue": ["clue"]}
_OPTIONAL = {
    "slot": ["slot", "number", "no.", "no"],
    "answer": ["answer", "entry", "word", "solution"],
    "direction": ["direction"],
    "enumeration": ["enumeration"],
}
_COLUMNS_WITHOUT_HEADER = {"slot": 0, "answer": 1, "clue": 2}
_SLOT = re.compile(r"(?i)(\d{1,5})[ -]?(across|down|ac|dn|a|d)\b\.?")


class SheetRow(NamedTuple):
    """One row, whose cells may be empty."""

    line: int
    slot: str
    """As it was typed. `slot_names` parses it."""
    answer: str
    clue: str
    enumeration: str | None
    """None if the sheet has no such column."""


def read_sheet(path: AnyPath) -> tuple[list[SheetRow], list[str]]:
    """A sheet's rows, and doubts about how it was read. Raises InputError if it is not one."""
    name = display_name(path)
    doubts: list[str] = []
    text = decode(read_bytes(path, MAX_SHEET_BYTES), name, doubts, MAX_SHEET_BYTES)
    table = Table(text, _REQUIRED, _OPTIONAL, is_data=_is_data)
    rows = [row for row in table if not table.header or row.cells != table.header.cells]
    columns = table.columns
    if not columns and rows and all(_is_data(row.cells) for row in rows):
        columns = _COLUMNS_WITHOUT_HEADER
    if not columns.keys() & {"slot", "answer"}:
        raise InputError(
            f"{name} is not a clue sheet. Head its columns Slot, Answer and Clue, or start from "
            "one made by: wordlace crossword clues sheet PUZZLE"
        )
    found = []
    doubts += table.warnings
    width = len(table.header.cells) if table.header else len(columns)
    for row in rows:
        if any(row.cells[width:]):
            doubts.append(
                f"line {row.line}: skipped, as it has more cells than there are columns. "
                f"Put quotation marks round a clue that has {table.separator!r} in it"
            )
            continue
        cells = {key: unprotected(row.cell(column)) for key, column in columns.items()}
        slot = cells.get("slot", "")
        slot += cells.get("direction", "") if slot.isdigit() else ""
        answer, clue, enumeration = cells.get("answer", ""), cells["clue"], cells.get("enumeration")
        found.append(SheetRow(row.line, slot, answer, clue, enumeration))
    return found, doubts


def slot_names(text: str) -> list[str]:
    """The slots in a cell such as "17A", "17-Across" or "1A 3D". Any other text has none."""
    if _SLOT.sub("", text).strip(" ,+/&"):
        return []
    return [f"{int(number)}{way[0].upper()}" for number, way in _SLOT.findall(text)]


def _is_data(cells: list[str]) -> bool:
    return len(cells) >= len(_COLUMNS_WITHOUT_HEADER) and bool(slot_names(cells[0]))
