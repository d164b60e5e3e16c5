"""One use of a clue, as the library stores it."""

import re
import time
from functools import lru_cache
from typing import NamedTuple

from wordlace.words.spelling import MAX_WORD_LENGTH, join_phrase, normalize

MAX_CLUE_LENGTH = 1000

_ANSWER = re.compile(f"[A-Z]{{2,{MAX_WORD_LENGTH}}}")
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_ISO = re.compile(rf"({_YEAR})[-/](\d\d)[-/](\d\d)")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[A-Z]*\.?"
_WRITTEN = [
    re.compile(rf"{start},?[ -](?P<year>{_YEAR})")
    for start in (rf"{_MONTH} (?P<day>\d\d?)", rf"(?P<day>\d\d?)[ -]{_MONTH}")
]


class Record(NamedTuple):
    """The same three twice are one use."""

    answer: str
    clue: str
    date: str
    """YYYY-MM-DD, YYYY or nothing."""


def record(answer: str, clue: str, date: str) -> Record | None:
    """The record in its one spelling, if the answer and the clue are usable."""
    answer, clue = normalize(join_phrase(answer.strip())), " ".join(clue.split())
    is_usable = _ANSWER.fullmatch(answer) and 0 < len(clue) <= MAX_CLUE_LENGTH
    return Record(answer, clue, date) if is_usable else None


@lru_cache(64)  # Rows of one date come together.
def date_in(text: str) -> str:
    """The date that a text mentions. Of 1/2/2014 only the year is certain.

    One far ahead, as in "Blade Runner 2099", is none: it would make all other clues seem old.

    >>> date_in("NY Times, Fri, Jul 4, 2014"), date_in("1/2/2014"), date_in("Themeless 7")
    ('2014-07-04', '2014', '')
    """
    date = _first_date(text)
    return date if date[:4] <= str(time.gmtime().tm_year + 1) else ""


def _first_date(text: str) -> str:
    if iso := _ISO.search(text):
        return "-".join(iso.groups())
    for form in _WRITTEN:
        if date := form.search(text.upper()):
            return f"{date['year']}-{_MONTHS.index(date['month']) + 1:02}-{int(date['day']):02}"
    return year[0] if (year := re.search(_YEAR, text)) else ""
