"""Turns the HTML in clues and credits into runs of styled text, and back.

Many files escape nothing, so this is not an HTML parser: only well-known tags and whole entities
count, and "a<b", "<sigh>" and "AT&T" stay as they are.
"""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterable

from wordlace.crossword.markup import Run, Style, loses_style, plain_text

TAGS: dict[Style, str] = {"bold": "b", "italic": "i", "raised": "sup", "lowered": "sub"}
STYLE_OF_TAG: dict[str, Style] = {
    **{tag: style for style, tag in TAGS.items()},
    "strong": "bold",
    "em": "italic",
    "cite": "italic",
}
OTHER_STYLES_LOST = "underlining, links, pictures and the like were left out of its text"
CREDIT_STYLES_LOST = "styles of text were left out of its title, credits or notes"

_LAYOUT_TAGS = ("br", "p", "div", "span")
_OTHER_TAGS = (
    *("a", "u", "s", "del", "ins", "strike", "big", "small", "font", "code", "tt", "img"),
    *("table", "tr", "td"),
)
_NAMES = "|".join([*STYLE_OF_TAG, *_LAYOUT_TAGS, *_OTHER_TAGS])
# An attribute has "=", which keeps "a<b and c>d" from being a tag.
_TAG = re.compile(rf"<(/?)({_NAMES})(\s[^<>=]*=[^<>]*|\s*/?)>", re.IGNORECASE | re.ASCII)
_ENTITY = re.compile(r"&#?\w{1,32};")

Warn = Callable[[str], None]


def parse_html(text: str, warn: Warn) -> list[Run]:
    """The runs of some HTML, with no outer spaces. `warn` is told of styles that are left out."""
    runs = []
    depth: Counter[Style] = Counter()
    done = 0
    for tag in _TAG.finditer(text):
        runs.append(Run(_unescape(text[done : tag.start()]), frozenset(+depth)))
        done = tag.end()
        closes, name = bool(tag[1]), tag[2].lower()
        if name == "br" or (closes and name in ("p", "div", "tr")):
            runs.append(Run("\n", frozenset(+depth)))
        elif (style := STYLE_OF_TAG.get(name)) and not tag[3].endswith("/"):
            depth[style] = max(0, depth[style] + (-1 if closes else 1))
        elif not closes and (name in _OTHER_TAGS or "style" in tag[3]):
            warn(OTHER_STYLES_LOST)
    return stripped([*runs, Run(_unescape(text[done:]), frozenset(+depth))])


def html_as_plain_text(text: str, warn: Warn) -> str:
    """The text of some HTML, for a field that has no styles, such as a title."""
    return without_styles(parse_html(text, warn), warn)


def without_styles(runs: list[Run], warn: Warn) -> str:
    """The plain text of a title, a credit or a note, with a warning if it had styles."""
    if loses_style(runs):
        warn(CREDIT_STYLES_LOST)
    return plain_text(runs)


def format_html(runs: Iterable[Run]) -> str:
    """The HTML that parses to these runs. It is also well-formed XML."""
    parts = []
    for text, styles in runs:
        text = html.escape(text, quote=False).replace("\n", "<br/>")
        for tag in reversed([tag for style, tag in TAGS.items() if style in styles]):
            text = f"<{tag}>{text}</{tag}>"
        parts.append(text)
    return "".join(parts)


def stripped(runs: list[Run]) -> list[Run]:
    """The runs without the white space at either end of their text."""
    visible = [at for at, run in enumerate(runs) if run.text.strip()]
    if not visible:
        return []
    runs = [run for run in runs[visible[0] : visible[-1] + 1] if run.text]
    runs[0] = runs[0]._replace(text=runs[0].text.lstrip())
    runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip())
    return runs


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
