"""Across Lite's binary format, through puzpy.

The format has one byte for each cell of the solution. A cell that needs more goes in the rebus
table. An unfilled cell is a dash, as in construction software.
"""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import puz  # type: ignore[import-untyped]

from wordlace.crossword.formats.source import DIAGRAMLESS, Source
from wordlace.crossword.grid import Cell, Grid, Slot
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import number_of
from wordlace.errors import InputError, quoted

_BLOCKS = ".:"
_UNFILLED = "-_? \0"
_MAX_REBUSES = 255  # Each cell has a one-byte index into the table, and 0 means none.


def read(source: Source) -> Crossword:
    """Read the puzzle and its solution. What a player has entered is ignored."""
    with puzpy_errors_as(source, "it is a damaged .puz file ({}). Get a fresh copy."):
        puzzle = puz.load(source.data)
        grid = grid_from_puzpy(puzzle, source)
    slots = _in_clue_order(grid)
    clues = {slot.name: clue for slot, clue in zip(slots, puzzle.clues, strict=False)}
    if len(slots) != len(puzzle.clues) and any(puzzle.clues):
        # Clues are matched to slots by order, so any of them might be misplaced.
        source.warn(f"its {len(puzzle.clues)} clues for {len(slots)} entries were left out")
        clues = {}
    return Crossword(grid, clues, puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes)


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """Write version 1.3, which every program reads, unless the text needs version 2.0's UTF-8."""
    check_rebuses(crossword.grid, ".puz", _fits_a_byte, _MAX_REBUSES, ";")
    puzzle = to_puzpy(crossword, _fits_a_byte)
    puzzle.notes = puzzle.notes.replace("\n", "\r\n")
    if not any(cell.letters for _, cell in crossword.grid.items()):
        puzzle.solution_state = puz.SolutionState.NotProvided
    try:
        try:
            return bytes(puzzle.tobytes())
        except UnicodeEncodeError:
            puzzle.set_version("2.0")
            return bytes(puzzle.tobytes())
    except struct.error as error:
        raise InputError(".puz cannot hold rebuses this long. Write ipuz instead.") from error


@contextmanager
def puzpy_errors_as(source: Source, message: str) -> Iterator[None]:
    """Raise InputError with `message` for puzpy's failures, which are of many types."""
    try:
        yield
    except InputError:
        raise
    except puz.PuzzleFormatError as error:
        reason = "a checksum is wrong" if "checksum" in error.message else "its header is not whole"
        raise source.error(message.format(reason)) from error
    except (ValueError, LookupError, struct.error) as error:
        raise source.error(message.format("its parts do not fit together")) from error


def grid_from_puzpy(puzzle: puz.Puzzle, source: Source) -> Grid:
    """The grid of a puzpy puzzle, with its solution unless that is locked."""
    source.check_size(puzzle.width, puzzle.height)
    if puzzle.puzzletype == puz.PuzzleType.Diagramless:
        source.warn(DIAGRAMLESS)
    if puzzle.solution_state not in (puz.SolutionState.Unlocked, puz.SolutionState.NotProvided):
        source.warn("its solution is locked, so it was read as an empty pattern")
    answers = _answers(puzzle)
    circled = set(puzzle.markup().get_markup_squares(puz.GridMarkup.Circled))
    cells = [
        Cell("block")
        if puzzle.solution[at] in _BLOCKS
        else Cell(letters=source.letters(answers.get(at, "")), circled=at in circled)
        for at in range(puzzle.width * puzzle.height)
    ]
    return source.grid(cells, puzzle.width)


def to_puzpy(crossword: Crossword, is_plain: Callable[[str], bool]) -> puz.Puzzle:
    """Convert to a puzpy puzzle. A cell's letters become a rebus unless `is_plain` of them."""
    grid = crossword.grid
    cells = [cell for _, cell in grid.items()]
    puzzle = puz.Puzzle()
    puzzle.width, puzzle.height = grid.width, grid.height
    puzzle.title, puzzle.author = crossword.title, crossword.author
    puzzle.copyright, puzzle.notes = crossword.copyright, crossword.notes
    puzzle.clues = [crossword.clues.get(slot.name, "") for slot in _in_clue_order(grid)]
    puzzle.solution = "".join(_solution_char(cell, is_plain) for cell in cells)
    puzzle.fill = "".join("." if cell.is_wall else "-" for cell in cells)
    for at, cell in enumerate(cells):
        if cell.letters and not is_plain(cell.letters):
            puzzle.rebus().add_rebus_squares(at, cell.letters)
        if cell.circled:
            puzzle.markup().set_markup_squares(at, puz.GridMarkup.Circled)
    return puzzle


def check_rebuses(
    grid: Grid, title: str, is_plain: Callable[[str], bool], limit: int, separator: str
) -> int:
    """Count the distinct rebuses, and raise if the format's rebus table cannot hold them."""
    rebuses = {cell.letters for _, cell in grid.items() if not is_plain(cell.letters)} - {""}
    if len(rebuses) > limit:
        raise InputError(f"{title} holds at most {limit} different rebuses. Write ipuz instead.")
    for rebus in sorted(rebuses):
        if separator in rebus:
            raise InputError(f"{title} cannot hold the rebus {quoted(rebus)}. Write ipuz instead.")
    return len(rebuses)


def _answers(puzzle: puz.Puzzle) -> dict[int, str]:
    if puzzle.solution_state != puz.SolutionState.Unlocked:
        return {}
    letters = {at: char for at, char in enumerate(puzzle.solution) if char not in _UNFILLED}
    rebus = puzzle.rebus()
    return letters | {at: rebus.get_rebus_solution(at) or "" for at in rebus.get_rebus_squares()}


def _in_clue_order(grid: Grid) -> list[Slot]:
    return sorted(grid.slots, key=number_of)  # Stable, so across stays before down.


def _fits_a_byte(letters: str) -> bool:
    return len(letters) == 1 and letters.isascii() and letters not in _BLOCKS + _UNFILLED


def _solution_char(cell: Cell, is_plain: Callable[[str], bool]) -> str:
    if not cell.letters:
        return "." if cell.is_wall else "-"
    if is_plain(cell.letters):
        return cell.letters
    first = cell.letters[0]  # A program with no rebus support accepts this as the answer.
    return first if first.isascii() and first.isalnum() else "X"
