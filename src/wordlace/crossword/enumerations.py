"""Enumerations: the lengths of an answer's words, as "3,5" for HOT WATER or "1-3" for X-RAY."""

import re

from wordlace.words.spelling import join_phrase, normalize

_NUMBERS = r"\d{1,3}(?:(?: ?[-,.'\u2019\u2013] ?| )\d{1,3}){0,63}"
_AT_END = re.compile(rf"\(({_NUMBERS}(?:,? \w+ words|,? hyphenated)?)\)\Z")


def enumeration_of(phrase: str) -> str:
    """The enumeration of an answer as it is written.

    >>> enumeration_of("Jack-o'-lantern pie")
    '4-1-7,3'
    """
    words = [re.split("[-\u2010\u2011\u2013]", word) for word in phrase.split()]
    lengths = [[len(normalize(join_phrase(part), True)) for part in word] for word in words]
    return ",".join("-".join(str(n) for n in word if n) for word in lengths if any(word))


def tidy_enumeration(text: str) -> str:
    """An enumeration in the usual form, with no brackets, and commas between its words."""
    text = " ".join(text.strip("() ").split())
    return re.sub(r"(?<=\d)(?:, ?| )(?=\d)(?!\d{1,3} words)", ",", text)


def letters_counted(enumeration: str) -> int:
    """The number of letters that an enumeration promises. "9, 2 words" promises 9."""
    counted = re.sub(r"\w{1,9} words", "", enumeration)
    return sum(map(int, re.findall(r"\d{1,4}", counted)))


def enumeration_at_end(clue: str) -> str:
    """What looks like an enumeration at the end of a clue's own text, or ""."""
    found = _AT_END.search(clue, max(0, clue.rfind("(")))
    return tidy_enumeration(found[1]) if found else ""
