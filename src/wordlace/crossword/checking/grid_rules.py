"""The rules on a grid's pattern, which hold whether or not it has letters."""

from collections.abc import Iterator

from wordlace.crossword.checking.results import Finding, Level, Style, counted, finding, listed
from wordlace.crossword.checking.shape import Shape
from wordlace.crossword.designing.lattice_rules import MIN_LENGTH, checking_fault
from wordlace.crossword.designing.limits import max_blocks, max_words
from wordlace.crossword.grid import Position

_SYMMETRY_NAMES = {
    "turn": "half-turn",
    "mirror": "left-right",
    "flip": "up-down",
    "diagonal": "diagonal",
    "antidiagonal": "diagonal",
}


def check_grid(shape: Shape, style: Style) -> Iterator[Finding]:
    """The findings on symmetry, connection, checking, lengths and counts."""
    yield from _connection(shape)
    if style == "freeform":
        return
    yield from _symmetry(shape)
    yield from _short_slots(shape)
    if style == "american":
        yield from _unchecked_cells(shape)
        yield from _counts(shape)
    elif style == "british":
        yield from _lattice_checking(shape)
    else:
        yield from _barred_checking(shape)


def _connection(shape: Shape) -> Iterator[Finding]:
    if not shape.grid.slots:
        yield finding("word-count", "error", "The grid has no slot of two or more cells.")
        return
    for region in shape.regions()[1:]:
        slots = shape.slots_through(region)
        message = (
            f"The region of {listed(slot.name for slot in slots)} is cut off from the rest."
            if slots
            else f"The cell at {_place(region[0])} is in no slot."
        )
        yield finding("disconnected", "error", message, slots, region)


def _symmetry(shape: Shape) -> Iterator[Finding]:
    symmetry, cells = shape.nearest_symmetry
    if cells:
        others = f", and in {counted(len(cells) - 1, 'other place')}" if len(cells) > 1 else ""
        message = f"The {_SYMMETRY_NAMES[symmetry]} symmetry is broken at {_place(cells[0])}"
        yield finding("asymmetric", "error", f"{message}{others}.", cells=cells)


def _short_slots(shape: Shape) -> Iterator[Finding]:
    if slots := [slot for slot in shape.grid.slots if len(slot.cells) < MIN_LENGTH]:
        names = listed(slot.name for slot in slots)
        message = f"An entry needs at least {MIN_LENGTH} cells. Too short: {names}."
        yield finding("short-slot", "error", message, slots)


def _unchecked_cells(shape: Shape) -> Iterator[Finding]:
    if cells := [at for at in shape.unchecked if shape.slots_at[at]]:
        slots = shape.slots_through(cells)
        names = listed(slot.name for slot in slots)
        message = f"No entry crosses {counted(len(cells), 'cell')} of {names}."
        yield finding("unchecked", "error", message, slots, cells)


def _counts(shape: Shape) -> Iterator[Finding]:
    height, width = shape.grid.height, shape.grid.width
    size = f"at {width}x{height}"
    if (words := len(shape.grid.slots)) > (limit := max_words(height, width)):
        message = f"There are {words:,} words. The usual limit {size} is {limit:,}."
        yield finding("word-count", "warning", message)
    if (blocks := len(shape.blocks)) > (limit := max_blocks(height, width)):
        message = f"There are {blocks:,} blocks. The usual limit {size} is {limit:,}."
        yield finding("block-count", "warning", message, cells=shape.blocks)


def _lattice_checking(shape: Shape) -> Iterator[Finding]:
    for slot in shape.grid.slots:
        cells = [at for at in slot.cells if len(shape.slots_at[at]) < 2]
        if fault := checking_fault([at not in cells for at in slot.cells]):
            yield finding("unchecked", "error", f"{slot.name} {fault}.", [slot], cells)


def _barred_checking(shape: Shape) -> Iterator[Finding]:
    """About a third of an entry's letters may be unchecked, to the nearest letter."""
    for slot in shape.grid.slots:
        cells = [at for at in slot.cells if len(shape.slots_at[at]) < 2]
        if len(cells) > (limit := round(len(slot.cells) / 3)):
            message = (
                f"{slot.name} has {len(cells)} of its {len(slot.cells)} letters unchecked. "
                f"The usual limit in a barred grid is {limit}."
            )
            level: Level = "error" if len(cells) == len(slot.cells) else "warning"
            yield finding("unchecked", level, message, [slot], cells)


def _place(at: Position) -> str:
    return f"row {at[0] + 1}, column {at[1] + 1}"
