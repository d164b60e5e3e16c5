r"""The markup of .xd, called xdown: spans like `{/italic/}`, `{@link|url@}` and `{\literal\}`.

It is a superset of the model's markup, and escapes differently.
"""

import re
from collections import Counter
from collections.abc import Callable

from wordlace.crossword.formats.html_text import OTHER_STYLES_LOST, stripped
from wordlace.crossword.markup import MARKS, Run, Style, format_markup

_STYLES = {mark: style for style, mark in MARKS.items()}
_MARK = (
    r"[*/^~_=@!#-]"  # Also underlining, small capitals, links, pictures, colours, strike-through.
)
# The bound on a literal keeps a clue that is full of unclosed ones from taking quadratic time.
_TOKEN = re.compile(rf"(\{{\\.{{0,500}}?\\\}}|\{{{_MARK}|{_MARK}\}})")
_WITH_ATTRIBUTES = "@!#"


def parse_xdown(text: str, warn: Callable[[str], None], backslash: str = "\n") -> list[Run]:
    """The runs of some xdown. `backslash` is what one means outside a literal."""
    tokens = _TOKEN.split(text)  # Text is at the even places, and marks and literals between.
    closers = _closers(tokens)
    ends = set(closers.values())
    depth: Counter[Style] = Counter()
    runs = []
    for at, token in enumerate(tokens):
        if token and (at in closers or at in ends):
            mark = token.strip("{}")
            if mark in _STYLES:
                depth[_STYLES[mark]] += 1 if at in closers else -1
            else:
                warn(OTHER_STYLES_LOST)
            if at in closers and mark in _WITH_ATTRIBUTES:
                _drop_attributes(tokens, at, closers[at])
        elif at % 2 and token.startswith("{\\"):
            runs.append(Run(token[2:-2] or "\n", frozenset(+depth)))
        else:
            runs.append(Run(token.replace("\\", backslash), frozenset(+depth)))
    return stripped(runs)


def format_xdown(runs: list[Run], backslash: str = "\n") -> str:
    """The xdown for some runs. It has literals only if it must, since older readers show them."""
    plain = "".join(_styled(run.text.replace("\n", "\\"), run) for run in runs)
    back = parse_xdown(plain, lambda _: None, backslash)
    is_faithful = format_markup(back) == format_markup(runs)
    # After a tilde, a word in capitals would pass for a first answer.
    if is_faithful and not re.search(r"(?:^|\s)~\s+[^\sa-z]+(?:\s|$)", plain):
        return plain
    return "".join(_styled(_escaped(run.text), run) for run in runs)


def _closers(tokens: list[str]) -> dict[int, int]:
    """By the place of each mark that opens a span, the place of the one that closes it."""
    closers = {}
    opened: dict[str, list[int]] = {}
    for at in range(1, len(tokens), 2):
        first, second = tokens[at][0], tokens[at][1]
        if first == "{" and second != "\\":
            if not (second in _WITH_ATTRIBUTES and opened.get(second)):  # These do not nest.
                opened.setdefault(second, []).append(at)
        elif opened.get(first):
            closers[opened[first].pop()] = at
    return closers


def _drop_attributes(tokens: list[str], start: int, end: int) -> None:
    """Leave only the text of a link, a picture or a coloured span."""
    bars = (at for at in range(start + 1, end, 2) if "|" in tokens[at])
    if (first := next(bars, None)) is None:
        return
    text, second, *_ = tokens[first].split("|")
    # Puzzmo puts a picture's address first. Version 4 puts its text first, and names the address.
    if tokens[start] == "{!" and not re.match(r"\s*(?:src|width|height|display)\s*:", second):
        text = second
    tokens[first] = text.rstrip()
    tokens[start + 1] = tokens[start + 1].lstrip()
    tokens[first + 1 : end] = [""] * (end - first - 1)


def _styled(text: str, run: Run) -> str:
    for style, mark in reversed(MARKS.items()):
        if style in run.styles:
            text = f"{{{mark}{text}{mark}}}"
    return text


def _escaped(text: str) -> str:
    return re.sub(r"[\\{}~\n]", lambda char: "{\\" + char[0].strip("\n") + "\\}", text)
