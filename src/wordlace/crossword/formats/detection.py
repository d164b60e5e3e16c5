"""Tells a crossword file's format from its content, and names the formats that are not read."""

import re

from wordlace.crossword.formats.source import Source
from wordlace.errors import InputError

_REMEDY = "Download the puzzle as .puz, ipuz or .jpz, or convert it to one of those."

_JSON_START = re.compile(r'\s*(?:ipuz\s*\(|(?:\[\s*)?\{\s*(?:"(?:[^"}\n]|\\")*"\s*:|\n))')
_JSON_KEY = re.compile(r'"([\w$-]{1,32})"\s*:')
_IPUZ_KEYS = {"puzzle", "dimensions"}
_XWORD_INFO_KEYS = {"size", "grid", "clues", "across", "down"}
# Each publisher's JSON, and keys that it has at some depth. The first match wins.
_OTHER_JSON = {
    "the Guardian's JSON": {"entries", "dimensions", "position", "direction"},
    "the JSON of the New York Times's site": {"clueLists", "cells"},
    "an acrostic in the JSON of the New York Times's site": {"puzzle_data", "puzzle_meta"},
    "PuzzleMe's JSON, from Amuse Labs": {"box", "placedWords"},
    "Crosshare's JSON": {"pageProps", "authorName"},
    "Crosswordr's JSON": {"puzzleV2"},
    "the Wall Street Journal's JSON": {"copy", "gridsize"},
    "the Washington Post's JSON": {"creator", "width", "cells", "words"},
    "Uclick's JSON": {"AllAnswer", "AcrossClue"},
    "USA Today's JSON": {"gameData", "acrossClue"},
    "CNN's JSON": {"$", "metadata", "crossword"},
    "Puzzlr's JSON": {"result", "shortId", "grid"},
    "the Daily Princetonian's JSON": {"answer", "clue", "is_across"},
    "a variety puzzle that is a picture (.vpuz)": {"solution-string", "puzzle-image"},
    "World of Crosswords' JSON": {"success", "msg"},
}
_OTHER_TEXT = {
    "Uclick's XML": r"<AllAnswer\b",
    "an acrostic (.apz)": r"(?s)\A\s*<.{0,500}<puzzle>\s*<metadata>",
    "a Rows Garden (.rg)": r"(?m)^rows:[ \t]*\n[ \t]*- ",
    "in Exolve's format": r"(?m)^[ \t]*exolve-width:",
    "in PZZL's text format": r"\A\w+\n\n\d{6}\n\n",
}
# How each text-based format begins, or a line that only it has. The first match wins.
_SIGNATURES = {
    "acrosslite": r"(?i)\A\s*<ACROSS PUZZLE",
    "cfp": r"(?s)\A\s*(?=<).{0,500}<CROSSFIRE[\s>]",
    "jpz": r"(?s)\A\s*<(?!!--.*\n[ \t]*(?:## +\w|[AD]\d+\. ))",  # An .xd may open with a comment.
    "xd": r"(?im)\A\s*[a-z][\w -]*:|^## *(?:metadata|grid) *$|^[ \t]*[AD]\d+\. .*~",
}
_XD_CLUE = r"(?m)^[AD]\d+\. .* ~ "


def detect_format(source: Source) -> str:
    """The name of the module that reads a file. Raises InputError if it is known that none does."""
    if source.data.startswith(b"PK\x03\x04"):
        return "jpz"
    if b"ACROSS&DOWN\0" in source.data:
        return "puz"
    text = _text(source)
    if _JSON_START.match(text):
        return _json_format(set(_JSON_KEY.findall(text)), source)
    format = next((name for name, sign in _SIGNATURES.items() if re.search(sign, text)), "text")
    for description, sign in _OTHER_TEXT.items():
        # Only a file that quotes one, as in its notes, has both such a sign and a format's own.
        if re.search(sign, text) and not (format == "acrosslite" or re.search(_XD_CLUE, text)):
            raise _not_read(description, source)
    return format


def _text(source: Source) -> str:
    try:
        return source.text
    except InputError as error:
        if source.data.startswith(b"%PDF-"):
            raise _not_read("a PDF", source) from error
        if b"\0" not in source.data:
            raise
        raise source.error(
            "it is damaged, or is not a crossword. "
            "Give a valid .puz, ipuz, .xd, .jpz, .cfp or text file."
        ) from error


def _json_format(keys: set[str], source: Source) -> str:
    if "kind" in keys and keys >= _IPUZ_KEYS:
        return "ipuz"
    for description, own_keys in _OTHER_JSON.items():
        if keys >= own_keys:
            raise _not_read(description, source)
    if "gridnums" in keys or keys >= _XWORD_INFO_KEYS:
        return "xwordinfo"
    if "slots" in keys and not keys & _IPUZ_KEYS:
        raise source.error("it is a list of slots, with no grid. Only fill and count take one.")
    return "ipuz"  # Its reader says what is wrong with any other JSON.


def _not_read(description: str, source: Source) -> InputError:
    return source.error(f"it is {description}, which wordlace does not read. {_REMEDY}")
