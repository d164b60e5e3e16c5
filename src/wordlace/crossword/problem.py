"""What every engine takes: slots, each a sequence of cells, which cross where they share one."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from wordlace.crossword.grid import Cell, Crossword, Grid, Position
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import join_phrase, parse_word

# A place beyond the region being filled. It gets no letter.
OUTSIDE = -1


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A crossword to fill. `Problem.of` states one by a grid, and `from_json` by its crossings.

    The constructor checks nothing, and is private.
    """

    cells: tuple[str, ...]
    """The letters that each cell may have, or "" for any. One letter is a placed one."""
    slots: Mapping[str, tuple[int, ...]]
    """The cells of each slot, by its name. One outside the region is -1."""
    excluded: tuple[str, ...] = ()
    allow_repeats: bool = False
    max_shared: int | None = None
    """The longest run of letters that two entries may share."""
    _grid: Grid | None = field(default=None, repr=False)
    _places: tuple[Position, ...] = field(default=(), repr=False)

    @classmethod
    def of(cls, source: "AnyProblem", *, only: Iterable[str] = ()) -> "Problem":
        """The problem of a grid or of its text. With `only`, just those slots are filled."""
        problem = source if isinstance(source, Problem) else _of_grid(_as_grid(source))
        return problem._within([only] if isinstance(only, str) else only) if only else problem

    @classmethod
    def from_json(cls, value: object) -> "Problem":
        """The problem of an object with "slots" and "crossings".

        >>> Problem.from_json({"slots": [3, "c.."], "crossings": ["W0[2] = W1[0]"]}).pattern("W0")
        '..C'
        """
        from wordlace.crossword.stated import from_json

        return from_json(value)

    def with_rules(
        self,
        *,
        exclude: Iterable[str] = (),
        allow_repeats: bool = False,
        max_shared: int | None = None,
    ) -> Self:
        """The problem under these rules, in place of its own."""
        if max_shared is not None and max_shared < 1:
            raise InputError("two entries must be allowed to share at least 1 letter.")
        words = tuple(map(parse_entry, [exclude] if isinstance(exclude, str) else exclude))
        return replace(self, excluded=words, allow_repeats=allow_repeats, max_shared=max_shared)

    def pin(self, slot: str, entry: str) -> Self:
        """The problem with an entry placed. It stands whether or not the word list has it."""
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
        """A slot as a text grid would show it."""
        sets = ("*" if cell == OUTSIDE else self.cells[cell] or "." for cell in self.slots[slot])
        return "".join(letters if len(letters) == 1 else f"[{letters}]" for letters in sets)

    def is_placed(self, slot: str) -> bool:
        """Whether the user filled the slot completely."""
        return all(cell != OUTSIDE and len(self.cells[cell]) == 1 for cell in self.slots[slot])

    def _within(self, names: Iterable[str]) -> Self:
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
        changes = {}
        for cell, letter in known.items():
            before = self._grid[self._places[cell]]
            if not before.letters:
                changes[self._places[cell]] = Cell("open", letter, "", before.circled)
        return self._grid.with_cells(changes)


AnyProblem = Problem | Grid | Crossword | str


def slot_named(text: str, names: Collection[str]) -> str:
    """The one of `names` that a person means by "17A", "17-across" or the like."""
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
    """An entry that the user gave, without its spaces and punctuation."""
    return parse_word(join_phrase(text), keep_accents=True)


def _as_grid(source: Grid | Crossword | str) -> Grid:
    if isinstance(source, str):
        from wordlace.crossword.formats.text import parse_grid

        return parse_grid(source, keep_accents=True)  # The engine folds them if the list does.
    if not isinstance(source, Grid | Crossword):
        raise TypeError("give a Problem, a Grid, a Crossword or the text of a grid.")
    return source if isinstance(source, Grid) else source.grid


def _of_grid(grid: Grid) -> Problem:
    cells: list[str] = []
    places: list[Position] = []
    numbers: dict[Position, range | tuple[int]] = {}
    for position, cell in grid.items():
        if cell.kind == "outside":
            numbers[position] = (OUTSIDE,)
        elif cell.kind == "open":  # A rebus is several cells in a row, in both its slots.
            own = cell.letters or [cell.allowed]
            numbers[position] = range(len(cells), len(cells) + len(own))
            cells += own
            places += [position] * len(own)
    slots = {
        slot.name: tuple([cell for position in slot.cells for cell in numbers[position]])
        for slot in grid.slots
    }
    inside = {name: own for name, own in slots.items() if max(own) != OUTSIDE}
    return Problem(cells=tuple(cells), slots=inside, _grid=grid, _places=tuple(places))
