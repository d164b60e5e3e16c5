"""What `check` returns: findings and statistics."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from wordlace.crossword.grid import Position, Slot

Style = Literal["american", "british", "freeform", "barred"]
Level = Literal["error", "warning", "note"]
Kind = Literal[
    "asymmetric",
    "disconnected",
    "unchecked",
    "short-slot",
    "word-count",
    "block-count",
    "unfilled",
    "repeated-entry",
    "related-entries",
    "offensive",
    "low-score",
    "unlisted",
    "obscure-crossing",
    "missing-clue",
    "repeated-clue",
    "giveaway",
    "entry-in-clue",
    "enumeration",
    "cross-reference",
]
STYLES: tuple[Style, ...] = get_args(Style)
LEVELS: tuple[Level, ...] = get_args(Level)

_MAX_LISTED = 12


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One thing that an editor would remark on."""

    kind: Kind
    level: Level
    """An "error" breaks a rule of the style, a "warning" needs judgement, and a "note" informs."""
    slots: tuple[str, ...]
    """The names of the slots concerned, such as "17A". A count of the whole grid has none."""
    cells: tuple[Position, ...]
    """The cells to look at, by row and column from 0. Messages count from 1."""
    message: str


@dataclass(frozen=True, kw_only=True)
class Statistics:
    """The usual figures of a grid."""

    height: int
    width: int
    symmetry: str
    """One of "turn", "mirror", "flip", "diagonal", "antidiagonal" and "none"."""
    words: int
    blocks: int
    cheaters: int
    """The blocks that add no word."""
    unchecked_cells: int
    empty_cells: int
    mean_length: float
    lengths: Mapping[int, int]
    """The number of slots of each length in cells, the shortest first."""
    letters: Mapping[str, int]
    """How often each letter is in the grid, in alphabetical order."""
    mean_score: float | None
    """Of the entries that are in the word list, or None if none is."""


@dataclass(frozen=True, kw_only=True)
class CheckResult:
    """A crossword's findings, with the errors first and the notes last, and its statistics."""

    style: Style
    """The style whose rules were applied."""
    findings: tuple[Finding, ...]
    statistics: Statistics

    @property
    def errors(self) -> tuple[Finding, ...]:
        """The findings that break a rule of the style."""
        return tuple(each for each in self.findings if each.level == "error")


def finding(
    kind: Kind,
    level: Level,
    message: str,
    slots: Sequence[Slot] = (),
    cells: Iterable[Position] | None = None,
) -> Finding:
    """A finding, whose cells are by default all those of its slots."""
    cells = (at for slot in slots for at in slot.cells) if cells is None else cells
    names = tuple(slot.name for slot in slots)
    return Finding(
        kind=kind, level=level, slots=names, cells=tuple(sorted(set(cells))), message=message
    )


def listed(items: Iterable[str]) -> str:
    """Such as "1A, 4A and 2D". A long list is cut short."""
    *others, last = items
    if len(others) >= _MAX_LISTED:
        others, last = others[: _MAX_LISTED - 1], f"{len(others) + 2 - _MAX_LISTED:,} more"
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    """Such as "1 cell" or "2 cells"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
