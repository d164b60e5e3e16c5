"""The Design section of an .xd file: CSS-like rules, and a grid that says where each applies.

Puzzmo wraps the rules in <style>, and the version 4 draft does not. Both are read. The wrapper is
written, since the programs that draw a design need it.
"""

import re
import string
from dataclasses import replace

from wordlace.crossword.cell import Bar, Position
from wordlace.crossword.formats.source import MARKS_LOST, Source
from wordlace.crossword.formats.xd.sections import Line
from wordlace.crossword.grid import Grid
from wordlace.errors import quoted

_QUOTED = re.compile(r"""'[^'\n]*'|"[^"\n]*["]""")
_COLOURS = ("background-light", "background-dark", "background-color", "background")
_GREY = "background-light: #d9d9d9; background-dark: #595959"
# By a bar's side: the step from the cell to the one before the bar, and the direction that it ends.
_BARS = {
    "bar-left": (0, -1, "A"),
    "bar-right": (0, 0, "A"),
    "bar-top": (-1, 0, "D"),
    "bar-bottom": (0, 0, "D"),
}


def with_design(grid: Grid, lines: list[Line], source: Source) -> Grid:
    """The grid with the circles, shading and bars of a Design section."""
    if not any(text for _, text in lines):
        return grid
    ends = (count for count, (_, text) in enumerate(lines, 1) if re.search("}|</style>", text))
    end = max(ends, default=0)
    rules = _rules("\n".join(text for _, text in lines[:end]), source)
    styled = [(at, rules.get(key, ())) for at, key in overlay(grid, lines[end:], "Design", source)]
    return replace(
        grid.with_cells(
            {
                at: grid[at]._replace(circled=True)
                for at, features in styled
                if "circle" in features and not grid[at].is_wall
            }
        ),
        shaded=grid.shaded | {at for at, features in styled if "shaded" in features},
        bars=frozenset(_bar(at, side) for at, each in styled for side in _BARS if side in each),
    )


def overlay(grid: Grid, lines: list[Line], name: str, source: Source) -> list[tuple[Position, str]]:
    """The character at each position of a section that is laid over the grid."""
    rows = [(at, text.strip()) for at, text in lines if text]
    for count, (at, text) in enumerate(rows):
        if count >= grid.height or len(text) != grid.width:
            raise source.error(
                f"{quoted(text)} does not fit. The {name} section needs {grid.height} rows of "
                f"{grid.width}, as the grid has.",
                at,
            )
    if 0 < len(rows) < grid.height:
        raise source.error(f"the {name} section stops short. Give {grid.height} rows.", rows[-1][0])
    return [((r, c), key) for r, (_, text) in enumerate(rows) for c, key in enumerate(text)]


def format_design(grid: Grid) -> str:
    """The body of a Design section, with one rule for each mixture of features."""
    bodies = {at: _rule_body(grid, at) for at, _ in grid.items()}
    distinct = dict.fromkeys(filter(None, bodies.values()))
    keys = dict(zip(distinct, string.ascii_uppercase, strict=False))
    rows = (
        "".join(keys.get(bodies[r, c], "#" if cell.is_wall else ".") for c, cell in enumerate(row))
        for r, row in enumerate(grid.rows)
    )
    rules = (f"{key} {{ {body} }}" for body, key in keys.items())
    return "\n".join(["<style>", *rules, "</style>", "", *rows])


def _rules(text: str, source: Source) -> dict[str, set[str]]:
    """The features that each key stands for: "circle", "shaded" and the sides of bars."""
    rules: dict[str, set[str]] = {}
    colours = set()
    for rule in re.sub("</?style>", "", _QUOTED.sub("", text)).split("}"):
        keys, _, body = rule.partition("{")
        features = set()
        for declaration in filter(str.strip, body.lower().split(";")):
            name, _, value = map(str.strip, declaration.partition(":"))
            if name == "background" and value in ("circle", "shaded"):
                features.add(value)
            elif name in _BARS:
                features |= {name} if value == "true" else set()
            elif name in _COLOURS:
                features.add("shaded")
                colours |= {value} if name != "background-dark" else set()
            else:
                source.warn(MARKS_LOST)
        for key in keys.split(","):
            rules.setdefault(key.strip(), set()).update(features)
    if len(colours) > 1:
        source.warn("cells of several colours were all read as shaded")
    return rules


def _bar(at: Position, side: str) -> Bar:
    down, right, direction = _BARS[side]
    return Bar(at[0] + down, at[1] + right, "A" if direction == "A" else "D")


def _rule_body(grid: Grid, at: Position) -> str:
    is_shaded = at in grid.shaded
    # A cell has one background, so in a circled cell only the colours show the shading.
    background = "circle" if grid[at].circled else "shaded" if is_shaded else ""
    parts = [
        f"background: {background}" if background else "",
        _GREY if is_shaded else "",
        *(f"{side}: true" for side in ("bar-top", "bar-left") if _bar(at, side) in grid.bars),
    ]
    return "; ".join(filter(None, parts))
