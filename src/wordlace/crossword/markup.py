r"""The markup of clues: `{/italic/}`, `{*bold*}`, `{^raised^}` and `{~lowered~}`, as in `.xd`.

Styles may nest. A backslash before a brace or a backslash makes it a plain character, and so does
a mark that has no partner. Parsing therefore never fails, and gives only text and style names.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

Style = Literal["bold", "italic", "raised", "lowered"]

MARKS: dict[Style, str] = {"bold": "*", "italic": "/", "raised": "^", "lowered": "~"}
_STYLES = {mark: style for style, mark in MARKS.items()}
_TOKEN = re.compile(r"(\\[\\{}]|\{[*/^~]|[*/^~]\})")
_UNICODE_FORMS: dict[Style, dict[str, str]] = {
    "raised": dict(zip("0123456789+-=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ", strict=True)),
    "lowered": dict(zip("0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", strict=True)),
}


class Run(NamedTuple):
    """A stretch of text that has the same styles throughout."""

    text: str
    styles: frozenset[Style] = frozenset()


def parse_markup(markup: str) -> list[Run]:
    """The runs of some markup. None is empty, and neighbours differ in style."""
    tokens = _TOKEN.split(markup)  # Text is at the even places, and marks and escapes between.
    paired = _paired_marks(tokens)
    styles: frozenset[Style] = frozenset()
    runs = []
    for at, token in enumerate(tokens):
        if at in paired:
            styles ^= {paired[at]}
        else:
            runs.append(Run(token.removeprefix("\\") if at % 2 else token, styles))
    return _merged(runs)


def format_markup(runs: Iterable[Run]) -> str:
    """The markup that parses to these runs."""
    parts = []
    for text, styles in _merged(runs):
        text = escape(text)
        for style in reversed([style for style in MARKS if style in styles]):
            text = f"{{{MARKS[style]}{text}{MARKS[style]}}}"
        parts.append(text)
    return "".join(parts)


def escape(text: str) -> str:
    """The markup for plain text."""
    return re.sub(r"[\\{}]", r"\\\g<0>", text)


def plain_text(runs: Iterable[Run]) -> str:
    """The text without styles. Raised and lowered digits keep their places, as in 10² and H₂O."""
    return "".join(_in_unicode(run).text for run in runs)


def loses_style(runs: Iterable[Run]) -> bool:
    """Whether `plain_text` leaves out any style."""
    return any(_in_unicode(run).styles for run in runs)


def _paired_marks(tokens: list[str]) -> dict[int, Style]:
    """The places of the marks that open a style, and of those that close it again."""
    paired: dict[int, Style] = {}
    opened: dict[Style, int] = {}
    for at in range(1, len(tokens), 2):
        first, second = tokens[at][0], tokens[at][1]
        if first == "{":
            opened.setdefault(_STYLES[second], at)
        elif first != "\\" and (style := _STYLES[first]) in opened:
            paired[opened.pop(style)] = paired[at] = style
    return paired


def _merged(runs: Iterable[Run]) -> list[Run]:
    groups = groupby((run for run in runs if run.text), lambda run: run.styles)
    return [Run("".join(run.text for run in group), styles) for styles, group in groups]


def _in_unicode(run: Run) -> Run:
    """The run in Unicode's raised or lowered characters, if it has them all."""
    for style, forms in _UNICODE_FORMS.items():
        if style in run.styles and forms.keys() >= set(run.text):
            return Run("".join(map(forms.__getitem__, run.text)), run.styles - {style})
    return run
