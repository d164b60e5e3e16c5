"""Warns about the features of a crossword that an output format cannot hold."""

from collections.abc import Callable, Collection

from wordlace.crossword.clue_list import clue_list
from wordlace.crossword.enumerations import enumeration_at_end
from wordlace.crossword.grid import Cell
from wordlace.crossword.markup import loses_style, parse_markup
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError


def _any_cell(has: Callable[[Cell], object]) -> Callable[[Crossword], object]:
    return lambda crossword: any(has(cell) for _, cell in crossword.grid.items())


def _has_styles(crossword: Crossword) -> bool:
    return any(loses_style(parse_markup(text)) for text in crossword.markup.values())


def _has_hidden_enumerations(crossword: Crossword) -> bool:
    """Whether any is not printed. Even if they are shown, a clue may be missing or have its own."""
    if not crossword.enumerations or not crossword.show_enumerations:
        return bool(crossword.enumerations)
    return any(
        not stated.isdigit()
        and not clue.text(True).endswith(f"({stated})")
        and enumeration_at_end(clue.text(True)) != stated
        for clue in clue_list(crossword)
        if (stated := crossword.enumerations.get(clue.name))
    )


# For each feature: a test for it, and what replaces it in a format that lacks it.
_FEATURES: dict[str, tuple[Callable[[Crossword], object], str]] = {
    "clues": (lambda crossword: any(crossword.clues.values()), ""),
    "title": (lambda crossword: crossword.title, ""),
    "author": (lambda crossword: crossword.author, ""),
    "copyright": (lambda crossword: crossword.copyright, ""),
    "notes": (lambda crossword: crossword.notes, ""),
    "editor": (lambda crossword: crossword.editor, ""),
    "publisher": (lambda crossword: crossword.publisher, ""),
    "date": (lambda crossword: crossword.date, ""),
    "styles in clues": (_has_styles, ""),
    "links": (lambda crossword: crossword.links, 'clues such as "See 1"'),
    "linked answers": (lambda crossword: crossword.links, ""),
    "enumerations": (lambda crossword: crossword.enumerations, ""),
    "hidden enumerations": (_has_hidden_enumerations, ""),
    "shading": (lambda crossword: crossword.grid.shaded, ""),
    "given letters": (lambda crossword: crossword.grid.given, "letters to solve"),
    "alternative answers": (lambda crossword: crossword.grid.alternatives, ""),
    "right-to-left order": (lambda crossword: crossword.grid.right_to_left, ""),
    "circles": (_any_cell(lambda cell: cell.circled), ""),
    "undrawn cells": (_any_cell(lambda cell: cell.kind == "void"), "blocks"),
    "letter sets": (_any_cell(lambda cell: cell.allowed and not cell.letters), "open cells"),
    "outside cells": (_any_cell(lambda cell: cell.kind == "outside"), "open cells"),
}


def losses(crossword: Crossword, format_title: str, lacks: Collection[str]) -> list[str]:
    """Warnings about the features in `lacks` that the crossword has.

    Raises InputError for bars, whose loss would make it another puzzle.
    """
    if "bars" in lacks and crossword.grid.bars:
        raise InputError(
            f"{format_title} cannot hold bars, and without them the entries would run together. "
            "Write ipuz, .jpz or .xd instead."
        )
    lost = {name: new for name, (has, new) in _FEATURES.items() if name in lacks and has(crossword)}
    dropped = ", ".join(name for name, new in lost.items() if not new)
    changed = [f"{name}, so they became {new}" for name, new in lost.items() if new]
    problems = [f"the {dropped}", *changed] if dropped else changed
    return [f"{format_title} cannot hold {problem}" for problem in problems]
