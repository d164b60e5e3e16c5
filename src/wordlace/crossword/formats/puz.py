"""Across Lite's binary format, through puzpy.

The format has one byte for each cell of the solution. A cell that needs more goes in the rebus
table. An unfilled cell is a dash, as in construction software.
"""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import puz  # type: ignore[import-untyped]

from wordlace.crossword.formats.plain_text import plain_clues
from wordlace.crossword.formats.source import DIAGRAMLESS, Source
from wordlace.crossword.grid import Cell, Grid, Position, Slot
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import number_of
from wordlace.errors import InputError, quoted

_BLOCKS = ".:"
_UNFILLED = "-_? \0"
_MAX_REBUSES = 255  # Each cell has a one-byte index into the table, and 0 means none.
_VERSION_OFFSET = 22  # From the start of "ACROSS&DOWN".
# Punctuation that Latin-1 lacks, and that a plain character can stand for.
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u2002\u2003\u2009\u200a\u202f", " ")
    | {"\u2014": "--", "\u2026": "..."}
)


def read(source: Source) -> Crossword:
    """Read the puzzle and its solution. What a player has entered is ignored."""
    with puzpy_errors_as(source, "it is a damaged .puz file ({}). Get a fresh copy."):
        puzzle = _load(source.data)
        grid = grid_from_puzpy(puzzle, source)
        grid = replace(grid, given=_given(puzzle, grid))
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
    puzzle = to_puzpy(replace(crossword, clues=plain_clues(crossword)), _fits_a_byte)
    puzzle.notes = puzzle.notes.replace("\n", "\r\n")
    if not any(cell.letters for _, cell in crossword.grid.items()):
        puzzle.solution_state = puz.SolutionState.NotProvided
    _mark_given(puzzle, crossword.grid, warnings)
    _choose_version(puzzle, crossword.grid, warnings)
    try:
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


def _load(data: bytes) -> puz.Puzzle:
    """Some programs leave the version as zeros. The checksums then tell which it is."""
    at = data.index(puz.ACROSSDOWN) + _VERSION_OFFSET
    if re.match(rb"\d\.\d", data[at : at + 3]):
        return puz.load(data)
    with suppress(puz.PuzzleFormatError):
        return puz.load(data[:at] + b"1.3" + data[at + 3 :])
    return puz.load(data[:at] + b"1.2" + data[at + 3 :])  # Its checksums leave out the notes.


def _given(puzzle: puz.Puzzle, grid: Grid) -> frozenset[Position]:
    """The cells that are revealed from the start.

    The same flag marks a player's hints, so it counts only in a file that shows no sign of play:
    no timer, no other letter entered, and something left to solve.
    """
    revealed = set(puzzle.markup().get_markup_squares(puz.GridMarkup.Revealed))
    entered = {at for at, char in enumerate(puzzle.fill) if char not in _BLOCKS + _UNFILLED}
    is_fresh = (
        revealed == entered
        and all(puzzle.fill[at] == puzzle.solution[at] for at in entered)
        and len(entered) < sum(not cell.is_wall for _, cell in grid.items())
        and not puzzle.has_timer()
    )
    return frozenset(divmod(at, grid.width) for at in revealed if is_fresh)


def _mark_given(puzzle: puz.Puzzle, grid: Grid, warnings: list[str]) -> None:
    """Enter the given letters, and flag them as revealed."""
    if grid.given and all(at in grid.given for at, cell in grid.items() if not cell.is_wall):
        warnings.append(".puz cannot tell a grid of given letters from one that has been solved")
    fill = list(puzzle.fill)
    for row, column in grid.given:
        at = row * grid.width + column
        fill[at] = puzzle.solution[at]
        puzzle.markup().set_markup_squares(at, puz.GridMarkup.Revealed)
        puzzle.rebus().set_rebus_fill(at, grid[row, column].letters)
    puzzle.fill = "".join(fill)


def _choose_version(puzzle: puz.Puzzle, grid: Grid, warnings: list[str]) -> None:
    """Keep to version 1.3 if plain punctuation is all that it takes."""
    texts = [puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes, *puzzle.clues]
    plain = [text.translate(_PLAIN_PUNCTUATION) for text in texts]
    letters = [cell.letters for _, cell in grid.items()]
    if beyond := re.search(r"[^\0-\xff]", "".join(plain + letters)):
        puzzle.set_version("2.0")
        warnings.append(
            f"{quoted(beyond[0])} needs version 2.0 of .puz, which older programs cannot open"
        )
    elif plain != texts:
        puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes, *puzzle.clues = plain
        warnings.append(".puz cannot hold curly quotes, dashes or the like, so they became plain")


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
