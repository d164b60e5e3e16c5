"""Turns the letters in a grid into pins for the clue solver."""

from string import ascii_uppercase

from wordlace.crossword.grid import Grid


def pins_of(grid: Grid) -> dict[str, str]:
    """Each slot's pattern, such as "C?T". Only single letters from A to Z can be pinned."""
    allowed = set(ascii_uppercase)
    pins = {at: cell.letters for at, cell in grid.items() if cell.letters in allowed}
    return {name: "".join(pins.get(at, "?") for at in cells) for name, cells in grid.slots}
