"""The sizes of paper, in points."""

from typing import Literal, NamedTuple

from wordlace.errors import InputError, quoted

PaperName = Literal["letter", "a4"]


class Paper(NamedTuple):
    width: float
    height: float


PAPERS = {"letter": Paper(612, 792), "a4": Paper(595.28, 841.89)}


def paper_named(name: str | None) -> Paper:
    """The paper of that name, or Letter for None. Raises InputError for another name."""
    if name is not None and name not in PAPERS:
        raise InputError(f"{quoted(name)} is not a size of paper. Choose {' or '.join(PAPERS)}.")
    return PAPERS[name or "letter"]
