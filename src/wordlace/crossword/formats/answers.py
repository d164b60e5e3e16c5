"""Checks the answers that a file lists beside its clues against the file's own grid."""

import re
from collections.abc import Sequence

from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import Grid, Position
from wordlace.errors import quoted
from wordlace.words.spelling import normalize

MAX_READINGS = 64  # A cell may accept any letter of an alphabet.


def spells(answer: str, grid: Grid, cells: Sequence[Position]) -> bool:
    """Whether the cells can be read as the answer. An empty cell stands for any one character."""
    if answer == "".join(grid[at].letters or "." for at in cells):
        return True
    answer = normalize(answer)
    return any(
        _spells(form, grid, cells)
        for form in dict.fromkeys([answer, re.sub(r"[\s|-]", "", answer)])
    )


def readings_in(text: str, source: Source) -> list[str]:
    """The letters of a cell, or each of its readings if it is written like PH/F."""
    if len(readings := split_readings(text)) > 1:
        source.warn("a cell such as A/B was read as either answer, in either direction")
    return checked_readings(readings, source)


def split_readings(text: str) -> list[str]:
    """The halves of a cell such as PH/F. A sign or a fraction, such as 1/2, is not split."""
    halves = re.split("[/|]", text)
    return halves if all(map(str.isalpha, halves)) else [text]


def checked_readings(readings: list[str], source: Source) -> list[str]:
    """The distinct readings of one cell, normalized."""
    if len(readings) > MAX_READINGS:
        raise source.error(f"a cell has more than {MAX_READINGS} answers, the limit. Give fewer.")
    return list(dict.fromkeys(map(source.letters, readings)))


def warn_of_misfits(answers: Sequence[str], source: Source) -> None:
    """Warn of the listed answers that the grid does not spell, if there are any."""
    if answers:
        source.warn(
            f"answers that differ from its grid were left out: {len(answers)}, "
            f"starting with {quoted(answers[0])}"
        )


def _spells(answer: str, grid: Grid, cells: Sequence[Position]) -> bool:
    ends = {0}  # How much of the answer the cells so far can cover.
    for at in cells:
        if not grid[at].letters:
            ends = {end + 1 for end in ends}
            continue
        readings = [normalize(each) for each in (grid[at].letters, *grid.alternatives.get(at, ()))]
        # Some files spell out all of a cell's readings, as in ALPH/FA.
        forms = {*readings, "/".join(readings), "".join(readings)}
        ends = {end + len(form) for end in ends for form in forms if answer.startswith(form, end)}
    return len(answer) in ends
