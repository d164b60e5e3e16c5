"""Normalises an answer, its clue and its date into a row of the library."""

import re
import time
from typing import NamedTuple

from wordlace.words.spelling import MAX_WORD_LENGTH, join_phrase, normalize

MAX_CLUE_LENGTH = 1000

# A record as the models read it: the answer, the clue, and the year or 0.
Use = tuple[str, str, int]

_ANSWER = re.compile(f"[A-Z]{{2,{MAX_WORD_LENGTH}}}")
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_ISO_DATE = re.compile(rf"({_YEAR})[-/](\d\d)[-/](\d\d)")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[A-Z]*\.?"
_WRITTEN_DATES = [
    re.compile(rf"{start},?[ -](?P<year>{_YEAR})")
    for start in (rf"{_MONTH} (?P<day>\d\d?)", rf"(?P<day>\d\d?)[ -]{_MONTH}")
]


class Record(NamedTuple):
    """One use of a clue. The date is YYYY-MM-DD, YYYY or empty."""

    answer: str
    clue: str
    date: str


def make_record(answer: str, clue: str, date: str) -> Record | None:
    """The normalised record, or None if the answer or the clue is unusable."""
    answer, clue = normalize(join_phrase(answer.strip())), " ".join(clue.split())
    is_usable = _ANSWER.fullmatch(answer) and 0 < len(clue) <= MAX_CLUE_LENGTH
    return Record(answer, clue, date) if is_usable else None


def find_date(text: str) -> str:
    """The date in a text, or only its year if the day and month are ambiguous.

    A year far ahead, as in "Blade Runner 2099", is ignored: it would make other clues seem old.

    >>> find_date("NY Times, Fri, Jul 4, 2014"), find_date("1/2/2014"), find_date("Themeless 7")
    ('2014-07-04', '2014', '')
    """
    date = _first_date(text)
    return date if date[:4] <= str(time.gmtime().tm_year + 1) else ""


def _first_date(text: str) -> str:
    if iso := _ISO_DATE.search(text):
        return "-".join(iso.groups())
    for form in _WRITTEN_DATES:
        if date := form.search(text.upper()):
            return f"{date['year']}-{_MONTHS.index(date['month']) + 1:02}-{int(date['day']):02}"
    return year[0] if (year := re.search(_YEAR, text)) else ""
