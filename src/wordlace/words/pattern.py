"""Compiles glob patterns for words, such as `c?r` and `*[^aeiou]ing`, to regular expressions."""

import fnmatch
import re
from collections.abc import Callable

from wordlace.errors import InputError, quoted
from wordlace.words.spelling import is_letter, join_phrase, normalize

MAX_PATTERN_LENGTH = 1000

_TO_FNMATCH = str.maketrans("._^", "??!")
_LETTER_SET = re.compile(r"\[!?(?:[^\W\d](?:-[^\W\d])?)+\]")
_WILDCARD = re.compile(r"(\[[^][]*\]|[][?*._])")


def join_pattern(pattern: str) -> str:
    """Remove a pattern's spaces and punctuation, as from a crossword entry, but not its wildcards.

    >>> join_pattern("x-ra? [a-m]'.")
    'xra?[a-m].'
    """
    parts = _WILDCARD.split(pattern)  # Text is at the even places, and wildcards between.
    return "".join(
        re.sub("[ '\u2019]", "", part) if at % 2 else join_phrase(part)
        for at, part in enumerate(parts)
    )


def compile_pattern(pattern: str, keep_accents: bool | str) -> Callable[[str], object]:
    """Return a predicate that tests whether a normalized word matches `pattern`."""
    if len(pattern) > MAX_PATTERN_LENGTH:
        raise InputError(f"a pattern has at most {MAX_PATTERN_LENGTH:,} characters.")
    glob = normalize(pattern.strip(), keep_accents).translate(_TO_FNMATCH)
    for char in _LETTER_SET.sub("", glob):
        if char not in "?*" and not is_letter(char):
            raise InputError(
                f"the pattern {quoted(pattern)} has a stray {quoted(char)}. "
                "Use letters, ? for one letter, * for any number, and [aei] for one of these."
            )
    # fnmatch's expressions take linear time however many stars they have.
    return re.compile(fnmatch.translate(glob)).match
