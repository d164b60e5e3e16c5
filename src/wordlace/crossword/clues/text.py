"""A clue as the models read it: plain words, their stems, and marks of its grammar."""

import re

from wordlace.words.spelling import normalize

BLANK = "_"

_DOTTED = re.compile(r"\b(?:[A-Z]\.){2,}")
_APOSTROPHE = re.compile(r"(?<=[A-Z])['\u2019](?=[A-Z])")
_GAP = re.compile(r"_+|-{2,}|\u2014{2,}")
_TOKEN = re.compile(r"[A-Z]+|[0-9]+|_")
_ENDING = re.compile(r"(?:(?<=[A-Z]{3})(?:ING|I?EST|I?ED|I?ERS?|I?ES|LY|[EY])|(?<=[A-Z]{2}[^S])S)$")
_MARKS = {
    "question": re.compile(r"\?$"),
    "speech": re.compile(r'^["\u201c][^_]*["\u201d]$'),
    "quotation": re.compile(r'["\u201c]'),
    "aside": re.compile(r"^\["),
    "short": re.compile(r"[A-Za-z]\.(?![g.]| \.)"),
    "list": re.compile(r"[A-Z]\w+ and [A-Z]"),
    "name": re.compile(r"^\w+ [A-Z]\w+$"),
    "reference": re.compile(r"(?i)\d+[- ](?:across|down)"),
}


def words_of(clue: str) -> list[str]:
    """Its words in upper case, with BLANK for a gap.

    >>> words_of("U.S.A.'s ___ Café")
    ['USAS', '_', 'CAFE']
    """
    text = _DOTTED.sub(lambda dotted: dotted[0].replace(".", ""), normalize(clue))
    return _TOKEN.findall(_GAP.sub(BLANK, _APOSTROPHE.sub("", text)))


def stem(word: str) -> str:
    """What a word has in common with its inflections. It need not be a word.

    >>> {stem(word) for word in ("CARRY", "CARRIES", "CARRIED")}, stem("STOPPING"), stem("STOPS")
    ({'CARR'}, 'STOP', 'STOP')
    """
    root = _ENDING.sub("", word)
    if root.endswith(("ING", "Y")) and root != word:
        root = _ENDING.sub("", root)
    return root[:-1] if len(root) > 4 and root[-1] == root[-2] else root


def marks_of(clue: str, words: list[str]) -> list[str]:
    """Signs of the answer's number, tense and tone, which the stems have lost."""
    marks = [name for name, sign in _MARKS.items() if sign.search(clue)]
    for place, word in zip(("first", "second"), words, strict=False):
        marks += [f"{place} {word[-2:]}", f"{place} {word[-3:]} {min(len(words), 3)}"]
    if words:
        marks += [f"first {words[0][-1]} last {words[-1][-1]}", f"last {words[-1][-2:]}"]
    return marks
