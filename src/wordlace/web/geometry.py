"""Where a page draws a board's sides and letters."""

from typing import Any

from wordlace.boxed.board import Board
from wordlace.boxed.drawing import lay_out


def geometry_of(board: Board) -> dict[str, Any]:
    """The `letters` and `edges` of a board, as the API gives them."""
    edges, positions = lay_out(board)
    letters = [
        {"letter": each, "at": _xy(at), "outward": _xy(out), "followers": board._successors(each)}
        for each, (at, out) in positions.items()
    ]
    return {"letters": letters, "edges": [(_xy(start), _xy(end)) for start, end in edges]}


def _xy(point: complex) -> tuple[float, float]:
    return round(point.real, 2), round(point.imag, 2)
