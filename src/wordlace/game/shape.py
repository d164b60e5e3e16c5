"""The shape of a board: how many letters each side has."""

import re
from collections.abc import Sequence

from wordlace._native import MAX_LETTERS
from wordlace.errors import InputError, quoted

Shape = tuple[int, ...]

CLASSIC: Shape = (3, 3, 3, 3)


def parse_shape(shape: str | Sequence[int]) -> Shape:
    """Parse "5x3" (five sides of three letters), "3,3,4", or a sequence of side lengths."""
    if isinstance(shape, str):
        text = "".join(shape.lower().split())
        if grid := re.fullmatch(r"(\d\d?)[x\u00d7*](\d\d?)", text):
            shape = [int(grid[2])] * int(grid[1])
        elif re.fullmatch(r"\d\d?([-,/]\d\d?)+", text):
            shape = [int(size) for size in re.split("[-,/]", text)]
        else:
            raise InputError(f"{quoted(shape)} is not a shape. Give one like 5x3 or 3,3,4.")
    if len(shape) < 2 or min(shape) < 1 or sum(shape) > MAX_LETTERS:
        raise InputError(
            f"a board has two or more sides, none empty, and at most {MAX_LETTERS} letters."
        )
    return tuple(shape)
