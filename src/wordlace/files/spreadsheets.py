"""Writes a table whose cells a spreadsheet leaves as they are.

A spreadsheet runs a cell that starts with = + - or @ as a formula, and rewrites one that looks like
a number, a date or a truth value: 007 becomes 7, and 3-4 a day in March. An apostrophe in front
keeps such a cell as text.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Final

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # Also in their full-width forms.
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
_WORD_OF_A_VALUE = re.compile(f"{_MONTHS}|am|pm|e")
_ERROR_VALUE = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|ERROR!)|Err:\d{3}")


def format_table(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    """CSV or TSV in UTF-8, with the byte order mark that Excel needs to read accents."""
    text = io.StringIO()
    # Not every reader expects quotes in a TSV file, unless every cell has them.
    quoting: Final = csv.QUOTE_ALL if separator == "\t" else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(
        [f"'{cell}" if _would_change(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")


def unprotected(cell: str) -> str:
    """A cell without the apostrophe that `format_table` put before it. Any other one stays.

    >>> unprotected("'-ish"), unprotected("'Tis so")
    ('-ish', "'Tis so")
    """
    return cell.removeprefix("'") if _would_change(cell) else cell


def is_error_value(cell: str) -> bool:
    """Whether a cell is what a spreadsheet leaves of a broken formula, such as #NAME?."""
    return bool(_ERROR_VALUE.fullmatch(cell))


def _would_change(cell: str) -> bool:
    """Leading apostrophes are ignored, so that a cell's own can be told from the added one."""
    text = cell.lstrip("'").strip().lower()
    if text.startswith(_FORMULA_STARTS) or text in ("true", "false"):
        return True
    words = re.findall(r"[^\W\d_]+", text)
    return any(map(str.isdigit, text)) and all(map(_WORD_OF_A_VALUE.fullmatch, words))
