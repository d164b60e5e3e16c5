"""A grid as people type it: one row a line.

`.` is open, `#` a block, a letter is placed, `[AEIOU]` is one of these, `*` is outside the region
to fill, and `{HEART}` is a rebus.
"""

import re
from itertools import islice, pairwise

from wordlace.crossword.formats.sheet import without_separators
from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import MAX_SIDE, Cell, Crossword, Grid
from wordlace.errors import quoted
from wordlace.words.spelling import compose, is_letter

_OPEN = "._?·□⬜◻◽▫☐"
_MARKS = (
    dict.fromkeys(_OPEN, Cell())
    | dict.fromkeys("#■█⬛◼◾▪▓", Cell("block"))
    | {"*": Cell("outside")}
)
# A set, a rebus, one character with any accents that Unicode cannot join to it, or a tab.
_TOKEN = r"\[[^\[\]]*\]|\{[^{}]*\}|\S[\u0300-\u036f]*|\t"
_INVISIBLE = dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060, 0xFE0E, 0xFE0F])
_NO_CELLS = re.compile(r'[\s,;"]*')
# A spreadsheet may save empty rows round the grid.
_MAX_LINES = 10 * MAX_SIDE
_LEGEND = "Write . for an open cell, # for a block, a letter, [AEIOU], {REBUS} or *."


def parse_grid(text: str, name: str = "the grid", keep_accents: bool = False) -> Grid:
    """The grid that `text` draws. Errors call it `name`."""
    return _parse(text, Source(b"", name, keep_accents))


def format_grid(grid: Grid) -> list[str]:
    """The rows of a grid, as `parse_grid` reads them."""
    return ["".join(map(_format_cell, row)) for row in grid.rows]


def read(source: Source) -> Crossword:
    """A crossword that is a grid and no more."""
    return Crossword(_parse(source.text, source))


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """The grid alone."""
    return "".join(f"{row}\n" for row in format_grid(crossword.grid)).encode()


def _parse(text: str, source: Source) -> Grid:
    # Composing also undoes a word processor's ellipsis, which was typed as three open cells.
    numbered = enumerate(compose(text).translate(_INVISIBLE).splitlines(), start=1)
    lines = {at: line for at, line in numbered if line.strip() or "\t" in line}
    drawn = [line for line in lines.values() if not _NO_CELLS.fullmatch(line)]
    if not drawn:
        raise source.error(f"there is no grid. {_LEGEND}")
    tokens = {at: re.findall(_TOKEN, line) for at, line in islice(lines.items(), _MAX_LINES)}
    tokens = without_separators(tokens, _OPEN, source)
    rows = {at: _parse_row(row, at, source) for at, row in tokens.items()}
    source.check_size(max(map(len, rows.values()), default=0), len(drawn))
    if len(lines) > _MAX_LINES:
        raise source.error("it has too many empty rows. Remove them.")
    _check_shape(rows, source)
    _check_marks(drawn, source)
    return Grid(tuple(rows.values()))


def _parse_row(tokens: list[str], at: int, source: Source) -> tuple[Cell, ...]:
    if len(tokens) > MAX_SIDE:
        raise source.error(f"a row of {len(tokens):,} cells. Give at most {MAX_SIDE}.", at)
    return tuple(_MARKS.get(token) or _parse_cell(token, at, source) for token in tokens)


def _parse_cell(token: str, at: int, source: Source) -> Cell:
    if token in "[{":
        raise source.error(f"a {token} is not closed. Write it as [AEIOU] or {{REBUS}}.", at)
    if token[0] == "[":
        allowed = source.letters(token[1:-1].replace(",", ""), at)
        if not allowed or not all(map(is_letter, allowed)):
            raise source.error(f"{quoted(token)} is not a set. List its letters: [AEIOU].", at)
        return Cell(allowed="".join(dict.fromkeys(allowed)))
    if token[0] == "{" or is_letter(token[0]):
        letters = source.letters(token.removeprefix("{").removesuffix("}"), at)
        if letters:
            return Cell(letters=letters)
    raise source.error(f"{quoted(token)} is not a cell. {_LEGEND}", at)


def _check_shape(rows: dict[int, tuple[Cell, ...]], source: Source) -> None:
    widths = [len(row) for row in rows.values()]
    usual = max(widths, key=widths.count)
    for at, row in rows.items():
        if len(row) != usual:
            or_title = ", or remove it if it is a title" if at == min(rows) else ""
            raise source.error(
                f"this row is {len(row)} wide, and others are {usual}. "
                f"Make them equal, with . for each open cell{or_title}.",
                at,
            )
    # Double spacing is harmless, but one gap is more likely the start of a second grid.
    gaps = [after for before, after in pairwise(rows) if after > before + 1]
    if 0 < len(gaps) < len(rows) - 1:
        raise source.error("a blank line comes before this row. Give one grid, unbroken.", gaps[0])


def _check_marks(lines: list[str], source: Source) -> None:
    """Refuse the drawings of other programs that would pass for a different grid."""
    used = set("".join(lines))
    kinds = {_MARKS[mark].kind for mark in used & _MARKS.keys()}
    if {".", "_"} <= used and "block" not in kinds:
        raise source.error(f"it has both . and _, so one may mean a block. {_LEGEND}")
    spacings = {re.sub(r"\S", "x", line.rstrip()) for line in lines}
    has_gaps = any(len(line.split()) > 1 for line in lines)
    if "open" not in kinds and not used & {*"[{"} and has_gaps and len(spacings) > 1:
        raise source.error(f"its spaces may mean open cells. {_LEGEND}")


def _format_cell(cell: Cell) -> str:
    if cell.kind != "open":
        return "*" if cell.kind == "outside" else "#"
    if cell.letters:
        is_plain = len(cell.letters) == 1 and cell.letters.isalpha()
        return cell.letters if is_plain else f"{{{cell.letters}}}"
    return f"[{cell.allowed}]" if cell.allowed else "."
