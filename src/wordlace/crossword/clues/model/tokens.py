"""Splits a clue into tokens, stems them by suffix stripping, and tags the clue's surface form."""

import re
from itertools import product

from wordlace.words.spelling import normalize

BLANK = "_"

_MAX_CONTEXT_WORDS = 3
_CONTEXT = re.compile("[A-Z]{3,}")
_ACRONYM = re.compile(r"\b(?:[A-Z]\.){2,}")
_APOSTROPHE = re.compile(r"(?<=[A-Z])['\u2019](?=[A-Z])")
_GAP = re.compile(r"_+|-{2,}|\u2014{2,}")
_TOKEN = re.compile(r"[A-Z]+|[0-9]+|_")
_SUFFIX = re.compile(r"(?:(?<=[A-Z]{3})(?:ING|I?EST|I?ED|I?ERS?|I?ES|LY|[EY])|(?<=[A-Z]{2}[^S])S)$")
_TAGS = {
    "question": re.compile(r"\?$"),
    "speech": re.compile(r'^["\u201c][^_]*["\u201d]$'),
    "quotation": re.compile(r'["\u201c]'),
    "aside": re.compile(r"^\["),
    "short": re.compile(r"[A-Za-z]\.(?![g.]| \.)"),
    "list": re.compile(r"[A-Z]\w+ and [A-Z]"),
    "name": re.compile(r"^\w+ [A-Z]\w+$"),
    "reference": re.compile(r"(?i)\d+[- ](?:across|down)"),
}


def tokenize(clue: str) -> list[str]:
    """The clue's words in upper case, with BLANK for a gap.

    >>> tokenize("U.S.A.'s ___ Café")
    ['USAS', '_', 'CAFE']
    """
    text = _ACRONYM.sub(lambda match: match[0].replace(".", ""), normalize(clue))
    return _TOKEN.findall(_GAP.sub(BLANK, _APOSTROPHE.sub("", text)))


def stem(word: str) -> str:
    """The part that a word shares with its inflections, which need not be a word itself.

    >>> {stem(word) for word in ("CARRY", "CARRIES", "CARRIED")}, stem("STOPPING"), stem("STOPS")
    ({'CARR'}, 'STOP', 'STOP')
    """
    root = _SUFFIX.sub("", word)
    if root.endswith(("ING", "Y")) and root != word:
        root = _SUFFIX.sub("", root)
    return root[:-1] if len(root) > 4 and root[-1] == root[-2] else root


def phrase_contexts(words: list[str]) -> list[tuple[str, str]]:
    """The letters before and after the answer in each phrase that the clue may be hinting at.

    With a blank, those are the words round it. Otherwise the answer may precede or follow the
    clue's first or last word, as LENA does in "Singer Horne".

    >>> phrase_contexts(["HELEN", "_", "TROY"])
    [('', 'TROY'), ('HELEN', ''), ('HELEN', 'TROY')]
    """
    if BLANK in words:
        at, sizes = words.index(BLANK), range(_MAX_CONTEXT_WORDS + 1)
        befores = {"".join(words[max(at - size, 0) : at]) for size in sizes}
        afters = {"".join(words[at + 1 : at + 1 + size]) for size in sizes}
        contexts = set(product(befores, afters))
    else:
        ends = words[:1] + words[-1:]
        contexts = {pair for word in ends for pair in ((word, ""), ("", word))}
    return sorted(pair for pair in contexts if _CONTEXT.fullmatch("".join(pair)))


def surface_tags(clue: str, words: list[str]) -> list[str]:
    """Punctuation and word endings, which hint at the answer's number, tense and tone."""
    tags = [name for name, pattern in _TAGS.items() if pattern.search(clue)]
    for ordinal, word in zip(("first", "second"), words, strict=False):
        tags += [f"{ordinal} {word[-2:]}", f"{ordinal} {word[-3:]} {min(len(words), 3)}"]
    if words:
        tags += [f"first {words[0][-1]} last {words[-1][-1]}", f"last {words[-1][-2:]}"]
    return tags
