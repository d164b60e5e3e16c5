"""Recognizes a Hunspell dictionary, which is not a word list.

A `.dic` file has a count, and then stems with the flags of their affixes, as `walk/DGS`. Read as a
list, it would lack most of the language, and a search would prove the wrong things. Hunspell's
`unmunch` expands only simple affixes, and leaves flags in French or German, so that is refused too.
"""

import re

from wordlace.errors import InputError, quoted

_COUNT = re.compile(r"\s*\d+[ \t]*(?:[\t#].*)?\n")
_FLAGGED_STEM = re.compile(r"(?m)^[^\s/;,|#]++/[^\s/;|]++(?=$|[ \t|]+(?:[^\d\s]|$))")
# A list may have a few entries such as AC/DC. It takes more evidence if the count is missing.
_MIN_SHARE_WITH_COUNT, _MIN_SHARE, _MIN_STEMS = 0.1, 0.2, 20


def refuse_hunspell(text: str, name: str) -> None:
    """Raise InputError, with the remedy, if `text` is a Hunspell `.dic` file."""
    if "/" not in text:
        return
    lines = text.count("\n")
    has_count = _COUNT.match(text)
    enough = _MIN_SHARE_WITH_COUNT * lines if has_count else max(_MIN_SHARE * lines, _MIN_STEMS)
    stems = _FLAGGED_STEM.findall(text) if text.count("/") >= enough else []
    if stems and len(stems) >= enough:
        raise InputError(
            f"{name} is a Hunspell dictionary: it has stems such as {quoted(stems[0])}, and not "
            "the words that they form. Give a plain word list, such as one in /usr/share/dict. "
            "For English or Spanish, make one with: unmunch NAME.dic NAME.aff > words.txt"
        )
