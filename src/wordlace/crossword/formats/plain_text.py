"""Cleans up a crossword's clues, credits and notes, so that every format can hold them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from wordlace.crossword.clue_list import clue_list
from wordlace.crossword.markup import Run, format_markup, parse_markup
from wordlace.crossword.puzzle import TEXT_FIELDS, Crossword

# C1 control characters are nearly always cp1252 quotes and dashes that were decoded as Latin-1.
_CP1252 = {byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0xA0)}
_LINE_END = r"\r\n|[\r\v\f\u2028\u2029]"
# These would end a .puz string early, make XML or UTF-8 invalid, or control a terminal.
_UNSAFE = r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]"


def map_text(crossword: Crossword, change: Callable[[str], str]) -> Crossword:
    """The crossword with `change` applied to each clue, each credit and the notes."""
    clues = {name: new for name, text in crossword.clues.items() if (new := change(text))}
    styled = {name: _map_runs(text, change) for name, text in crossword.markup.items()}
    texts: dict[str, Any] = {name: change(getattr(crossword, name)) for name in TEXT_FIELDS}
    lengths = {name: change(text) for name, text in crossword.enumerations.items()}
    changed = replace(crossword, clues=clues, enumerations=lengths, **texts)
    return changed.with_markup({name: text for name, text in styled.items() if name in clues})


def _map_runs(markup: str, change: Callable[[str], str]) -> str:
    """Change each run. Brackets keep a `change` that trims from taking the spaces between them."""
    runs = parse_markup(markup)
    opening = ["", *"(" * (len(runs) - 1)]
    closing = [*")" * (len(runs) - 1), ""]
    return format_markup(
        Run(change(before + text + after).removeprefix(before).removesuffix(after), styles)
        for before, (text, styles), after in zip(opening, runs, closing, strict=True)
    )


def sanitize(crossword: Crossword, warnings: list[str]) -> Crossword:
    """The crossword with line feeds for line ends, and no control characters or outer spaces."""
    removals = []

    def clean(text: str) -> str:
        if not text.isprintable():
            text, count = re.subn(_UNSAFE, "", re.sub(_LINE_END, "\n", text.translate(_CP1252)))
            removals.append(count)
        return text.strip()

    sanitized = map_text(crossword, clean)
    if any(removals):
        warnings.append("control characters in its text were left out")
    return sanitized


def one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, text.split("\n"))))


def plain_clues(crossword: Crossword) -> dict[str, str]:
    """The clues as printed, for a format that holds only their text.

    A linked clue always gets its enumeration: nothing else would show that its answer runs on.
    """
    texts = {
        clue.name: clue.text(crossword.show_enumerations or len(clue.slots) > 1)
        for clue in clue_list(crossword)
    }
    return {name: text for name, text in texts.items() if text}


def join_notes(notes: Iterable[str]) -> str:
    """Join the notes from several fields as paragraphs, without the usual duplicates."""
    return "\n\n".join(text for text in dict.fromkeys(notes) if text)
