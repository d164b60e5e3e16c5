"""Normalizes words and boards for comparison: Unicode NFKC, upper case and accent folding."""

import functools
import unicodedata
from itertools import filterfalse
from typing import Literal

from wordlace.errors import InputError, quoted

MAX_WORD_LENGTH = 64

# Letters that Unicode does not split into a base and an accent.
_ASCII_FORMS = {"Æ": "AE", "Œ": "OE", "ẞ": "SS", "Þ": "TH", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D"}
# These are typed as apostrophes, though Unicode counts them as symbols.
_LOOSE_ACCENTS = "`\u00b4"
# Stress marks, which Russian dictionaries add to vowels.
_STRESS_MARKS = "\u0300\u0301"
# unicodedata sorts combining marks in quadratic time and ignores Ctrl-C, so it is given chunks.
_CHUNK_LENGTH = 1000


def normalize(text: str, keep_accents: bool | str = False) -> str:
    """Upper-case `text`, and remove Latin and Greek accents unless `keep_accents` is true.

    If `keep_accents` is a string, only the letters in it keep theirs. In other scripts a marked
    letter, such as Й, is a letter of its own, and stays.

    >>> normalize("añoró"), normalize("añoró", "Ñ"), normalize("añoró", True)
    ('ANORO', 'AÑORO', 'AÑORÓ')
    """
    if text.isascii():
        return text.upper()
    kept = check_accents(keep_accents)
    keeps_all, named = kept is True, kept if isinstance(kept, str) else ""
    letters: list[str] = []
    folding = False
    for char in _upper(text):
        if "A" <= char <= "Z":
            folding = not keeps_all
            letters.append(char)
        elif (category := unicodedata.category(char)) == "Cf":  # invisible, such as a soft hyphen
            continue
        elif category != "Mn":
            folding = not keeps_all and _is_latin_or_greek(char)
            letters.append(_fold(char, named) if folding else char)
        elif keeps_all or not (folding or char in _STRESS_MARKS):
            letters.append(char)
    return "".join(letters)


@functools.lru_cache(32)
def check_accents(keep_accents: bool | str) -> bool | str:
    """Return `keep_accents` in its one standard form: a bool, or distinct capitals in order.

    Raises InputError if a string has anything but accented letters, commas and spaces.
    """
    if not isinstance(keep_accents, str):
        return bool(keep_accents)
    letters = sorted(set(_upper(join_phrase(keep_accents))))
    if not all(letter.isalpha() and not letter.isascii() for letter in letters):
        raise InputError(
            f"{quoted(keep_accents)} is not a choice of accented letters. Give only those that "
            f"stay, such as Ñ or ÄÖÜ.{' ß is always SS.' * ('ß' in keep_accents)}"
        )
    return "".join(letters) or False


def respelling_warnings(text: str, keep_accents: bool | str) -> list[str]:
    """Warnings about the letters in `text` of which `normalize` changes more than the case."""
    kept = keep_accents if isinstance(keep_accents, str) else ""
    typed = [char for char in sorted(set(_upper(text))) if char.isalpha()]
    lost = "".join(char for char in typed if normalize(char, keep_accents) != char)
    warnings = ["ß was read as SS"] if "ß" in text else []
    if lost:
        changes = ", ".join(f"{char} was read as {normalize(char, keep_accents)}" for char in lost)
        option = f"--keep-accents-on {check_accents(kept + lost)}"
        warnings.append(f"{changes}. To fill with {lost}, give {option}")
    return warnings


def to_nfkc(text: str) -> str:
    """Convert `text` to NFKC, which maps full-width letters and no-break spaces to plain ones."""
    return _to_normal_form("NFKC", text)


def join_phrase(text: str) -> str:
    """Remove the spaces and punctuation from a phrase, as in a crossword entry.

    Symbols stay, since they may stand for letters, as in KE$HA.
    """
    text = text.replace(" ", "")
    return text if text.isalpha() else "".join(filterfalse(_is_space_or_punctuation, text))


def is_letter(char: str) -> bool:
    """Whether `char` is a letter, counting the vowel signs of scripts such as Devanagari."""
    return char.isalpha() or unicodedata.category(char) in ("Mn", "Mc")


def is_word(text: str) -> bool:
    """Whether `text` is one or more letters and nothing else."""
    return text.isalpha() or (text[:1].isalpha() and all(map(is_letter, text)))


def parse_word(text: str, keep_accents: bool | str = False) -> str:
    """Normalize a word that the user gave. Raises InputError if it is not a valid word."""
    word = normalize(text.strip(), keep_accents)
    if not is_word(word):
        raise InputError(f"{quoted(text)} is not a word: give letters only.")
    if len(word) > MAX_WORD_LENGTH:
        raise InputError(f"{quoted(text)} has more than {MAX_WORD_LENGTH} letters, the limit.")
    return word


def parse_phrase(text: str, keep_accents: bool | str = False) -> str:
    """Like `parse_word`, but join a phrase into one entry: "ice cream" is ICECREAM."""
    joined = join_phrase(normalize(text.strip(), keep_accents))
    return parse_word(joined if is_word(joined) else text, keep_accents)


def _upper(text: str) -> str:
    return _to_normal_form("NFC", to_nfkc(text).upper())


def _to_normal_form(form: Literal["NFC", "NFKC"], text: str) -> str:
    if len(text) <= _CHUNK_LENGTH:
        return unicodedata.normalize(form, text)
    starts = range(0, len(text), _CHUNK_LENGTH)
    return "".join(_to_normal_form(form, text[start : start + _CHUNK_LENGTH]) for start in starts)


@functools.cache
def _is_space_or_punctuation(char: str) -> bool:
    return unicodedata.category(char).startswith(("P", "Zs")) or char in _LOOSE_ACCENTS


@functools.cache
def _is_latin_or_greek(char: str) -> bool:
    return unicodedata.name(char, "").startswith(("LATIN", "GREEK"))


@functools.lru_cache(4096)
def _fold(char: str, kept: str) -> str:
    """Remove a letter's accents, other than one that makes a letter in `kept`: Ệ may become Ê."""
    base, *marks = list(unicodedata.normalize("NFD", char))
    forms = [char, *(unicodedata.normalize("NFC", base + mark) for mark in marks), base]
    return next((form for form in forms if form in kept), _ASCII_FORMS.get(base, base))
