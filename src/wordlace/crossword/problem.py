"""The constraint satisfaction problem that every engine takes.

Each slot is a variable whose values are words. A slot is a sequence of cells, and two slots cross
where they share a cell. A problem need not come from a grid.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from wordlace.crossword.grid import Cell, Grid, Position
from wordlace.crossword.problem_json import cells_and_slots
from wordlace.crossword.puzzle import AnyCrossword, as_crossword
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import join_phrase, parse_word

# In a slot, this stands for a cell beyond the region to fill. It gets no letter.
OUTSIDE = -1


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A crossword to fill, with its rules. It is immutable.

    Make one with `Problem.of` or `Problem.from_json`. The constructor is private.
    """

    cells: tuple[str, ...]
    """The letters that each cell may have, or "" for any. One letter is a placed one."""
    slots: Mapping[str, tuple[int, ...]]
    """By name, each slot's indexes in `cells`, with -1 for a cell outside the region."""
    excluded: tuple[str, ...] = ()
    allow_repeats: bool = False
    max_shared: int | None = None
    """The longest run of letters that two entries may share."""
    allow_related: bool = True
    """Whether entries may be related, as SEE and SEES are."""
    _grid: Grid | None = field(default=None, repr=False)
    _positions: tuple[Position, ...] = field(default=(), repr=False)

    @classmethod
    def of(cls, source: "AnyProblem", *, only: Iterable[str] = ()) -> "Problem":
        """The problem of filling `source`: a Problem, a Crossword, a Grid, or what Grid takes.

        If `only` names slots, just those are filled, and their crossings must stay fillable.
        Raises InputError for a malformed grid or an unknown slot, and TypeError for another type.
        """
        if isinstance(source, Problem):
            problem = source
        else:
            problem = _of_grid(source if isinstance(source, Grid) else as_crossword(source).grid)
        return problem._restrict_to([only] if isinstance(only, str) else only) if only else problem

    @classmethod
    def from_json(cls, value: object) -> "Problem":
        """The problem in `value`, a parsed JSON object with "slots" and "crossings".

        Raises InputError if it is malformed, or if crossing letters disagree.

        >>> Problem.from_json({"slots": [3, "c.."], "crossings": ["W0[2] = W1[0]"]}).pattern("W0")
        '..C'
        """
        cells, slots = cells_and_slots(value)
        return Problem(cells=cells, slots=slots)

    def with_rules(
        self,
        *,
        exclude: Iterable[str] = (),
        allow_repeats: bool = False,
        max_shared: int | None = None,
        allow_related: bool = True,
    ) -> Self:
        """A copy with these rules, which replace all of its own.

        `exclude` has the words not to use, and `allow_repeats` lets an entry appear twice.
        `max_shared` is the longest run of letters that two entries may share, from 1. A false
        `allow_related` forbids such pairs as SEE and SEES, ATE and EATS, or PURE and IMPURE.
        Raises InputError for a bad limit or a malformed word.
        """
        if max_shared is not None and not hasattr(max_shared, "__index__"):
            raise TypeError("max_shared must be an integer or None.")
        if max_shared is not None and max_shared < 1:
            raise InputError("two entries must be allowed to share at least 1 letter.")
        words = tuple(map(parse_entry, [exclude] if isinstance(exclude, str) else exclude))
        return replace(
            self,
            excluded=words,
            allow_repeats=allow_repeats,
            max_shared=max_shared,
            allow_related=allow_related,
        )

    def pin(self, slot: str, entry: str) -> Self:
        """A copy with `entry` placed in `slot`, such as "17A". The word list need not have it.

        Raises InputError if there is no such slot, or if the entry does not fit it.
        """
        name, word = slot_named(slot, self.slots), parse_entry(entry)
        if len(word) != len(self.slots[name]):
            raise InputError(
                f"{word} has {len(word)} letters, and {name} has {len(self.slots[name])}."
            )
        if OUTSIDE in self.slots[name]:
            raise InputError(f"{name} runs outside the region, so nothing can be pinned there.")
        cells = list(self.cells)
        for letter, cell in zip(word, self.slots[name], strict=True):
            if letter not in (cells[cell] or letter):
                raise InputError(f"{word} does not fit {name} ({self.pattern(name)}).")
            cells[cell] = letter
        return replace(self, cells=tuple(cells))

    def pattern(self, slot: str) -> str:
        """The text notation for `slot`, a key of `slots`, such as "C.[AE]"."""
        sets = ("*" if cell == OUTSIDE else self.cells[cell] or "." for cell in self.slots[slot])
        return "".join(letters if len(letters) == 1 else f"[{letters}]" for letters in sets)

    def is_placed(self, slot: str) -> bool:
        """Whether every letter of `slot`, a key of `slots`, is already placed."""
        for cell in self.slots[slot]:  # noqa: SIM110 (a generator would be a tenth of a quick fill)
            if cell == OUTSIDE or len(self.cells[cell]) != 1:
                return False
        return True

    def _restrict_to(self, names: Iterable[str]) -> Self:
        region = {cell for name in names for cell in self.slots[slot_named(name, self.slots)]}
        slots = {
            name: tuple(
                cell if cell in region or (cell != OUTSIDE and self.cells[cell]) else OUTSIDE
                for cell in cells
            )
            for name, cells in self.slots.items()
            if self.is_placed(name) or region.intersection(cells) - {OUTSIDE}
        }
        return replace(self, slots=slots)

    def _draw(self, letters: Mapping[int, str]) -> Grid | None:
        """The grid, if there is one, with these letters in the cells that had none."""
        if self._grid is None:
            return None
        known = {cell: text for cell, text in enumerate(self.cells) if len(text) == 1} | {**letters}
        rows = list(map(list, self._grid.rows))
        for cell, letter in known.items():
            row, column = self._positions[cell]
            if not (before := rows[row][column]).letters:
                rows[row][column] = Cell("open", letter, "", before.circled)
        return replace(self._grid, rows=tuple(map(tuple, rows)))


AnyProblem = Problem | AnyCrossword


def slot_named(text: str, names: Collection[str]) -> str:
    """Resolve "17a", "17-across" or the like to one of `names`."""
    if not isinstance(text, str):
        raise TypeError(f'name a slot with a string such as "17A", not {quoted(text)}.')
    if text in names:
        return text
    short = "".join(text.upper().replace("-", " ").split())
    short = short.replace("ACROSS", "A").replace("DOWN", "D")
    for name in names:
        if name.upper() in (short, text.upper()):
            return name
    examples = ", ".join(list(names)[:3])
    raise InputError(f"there is no slot {quoted(text)}. Their names are like {examples}.")


def parse_entry(text: str) -> str:
    """Normalize an entry that the user gave, and remove its spaces and punctuation."""
    if not isinstance(text, str):
        raise TypeError(f"an entry must be a string, not {type(text).__name__}.")
    return parse_word(join_phrase(text), keep_accents=True)


def _of_grid(grid: Grid) -> Problem:
    cells: list[str] = []
    positions: list[Position] = []
    indexes: dict[Position, range | tuple[int]] = {}
    for position, cell in grid.items():
        if cell.kind == "outside":
            indexes[position] = (OUTSIDE,)
        elif cell.kind == "open":  # A rebus is several cells in a row, in both its slots.
            domains = cell.letters or [cell.allowed]
            indexes[position] = range(len(cells), len(cells) + len(domains))
            cells += domains
            positions += [position] * len(domains)
    slots = {
        slot.name: tuple([cell for position in slot.cells for cell in indexes[position]])
        for slot in grid.slots
    }
    inside = {name: slot for name, slot in slots.items() if max(slot) != OUTSIDE}
    return Problem(cells=tuple(cells), slots=inside, _grid=grid, _positions=tuple(positions))
