"""The one spelling in which words and boards are compared: upper case, and without accents."""

import functools
import unicodedata
from typing import Literal

from wordlace.errors import InputError, quoted

MAX_WORD_LENGTH = 64

# Letters that Unicode does not split into a base and an accent.
_PLAIN_FORMS = {"Æ": "AE", "Œ": "OE", "ẞ": "SS", "Þ": "TH", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D"}
_BETWEEN_WORDS = str.maketrans("", "", " \u00a0-\u2013'\u2019.,!?")
# Stress marks, which Russian dictionaries add to vowels.
_STRESS = "\u0300\u0301"
# Unicode sorts a run of accents in quadratic time, deaf to Ctrl-C. No word is nearly this long.
_COMPOSED_AT_ONCE = 1000


def normalize(text: str, keep_accents: bool = False) -> str:
    """Upper-case `text`, and fold away Latin and Greek accents unless they are kept.

    In other scripts a marked letter, such as Й, is a letter of its own, and stays.
    """
    if text.isascii():
        return text.upper()
    composed = _in_form("NFC", compose(text).upper())
    letters: list[str] = []
    folding = False
    for char in composed:
        category = unicodedata.category(char)
        if category == "Cf":  # invisible, such as a soft hyphen
            continue
        if category != "Mn":
            folding = not keep_accents and _has_plain_form(char)
            letters.append(_plain_form(char) if folding else char)
        elif keep_accents or not (folding or char in _STRESS):
            letters.append(char)
    return "".join(letters)


def compose(text: str) -> str:
    """`text` in Unicode's form NFKC, in which a wide letter or a no-break space is a plain one."""
    return _in_form("NFKC", text)


def join_phrase(text: str) -> str:
    """A phrase as a crossword has it, without spaces and punctuation."""
    return text.translate(_BETWEEN_WORDS)


def is_letter(char: str) -> bool:
    """Whether `char` is a letter, counting the vowel signs of scripts such as Devanagari."""
    return char.isalpha() or unicodedata.category(char) in ("Mn", "Mc")


def is_word(text: str) -> bool:
    """Whether `text` is one or more letters and nothing else."""
    return text.isalpha() or (text[:1].isalpha() and all(map(is_letter, text)))


def parse_word(text: str, keep_accents: bool = False) -> str:
    """A word that the user gave, normalized."""
    word = normalize(text.strip(), keep_accents)
    if not is_word(word):
        raise InputError(f"{quoted(text)} is not a word: give letters only.")
    if len(word) > MAX_WORD_LENGTH:
        raise InputError(f"{quoted(text)} has more than {MAX_WORD_LENGTH} letters, the limit.")
    return word


def _in_form(form: Literal["NFC", "NFKC"], text: str) -> str:
    if len(text) <= _COMPOSED_AT_ONCE:
        return unicodedata.normalize(form, text)
    starts = range(0, len(text), _COMPOSED_AT_ONCE)
    return "".join(_in_form(form, text[at : at + _COMPOSED_AT_ONCE]) for at in starts)


@functools.cache
def _has_plain_form(char: str) -> bool:
    return unicodedata.name(char, "").startswith(("LATIN", "GREEK"))


@functools.cache
def _plain_form(char: str) -> str:
    base = unicodedata.normalize("NFD", char)[0]
    return _PLAIN_FORMS.get(base, base)
