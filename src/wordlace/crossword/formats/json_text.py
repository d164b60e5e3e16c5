"""Parses the JSON of a crossword file, with errors that name the line."""

import json

from wordlace.crossword.formats.source import Source

# Several for each clue of the largest grid. A tag costs far more time than plain text.
_MAX_TAGS = 50_000


def parse_json(text: str, source: Source) -> object:
    """The value in `text`, or None if it nests endlessly or has a number of thousands of digits."""
    if text.count("<") > _MAX_TAGS:
        raise source.error(f"it has more than {_MAX_TAGS:,} HTML tags. Check the path.")
    try:
        return json.loads(text, strict=False, parse_float=_number)
    except json.JSONDecodeError as error:
        problem = f"this is not valid JSON ({error.msg}). Correct it, or export the file again."
        raise source.error(problem, error.lineno) from error
    except (ValueError, RecursionError):
        return None


def _number(text: str) -> float:
    """Some programs write every number with a point, but 3.0 must still match the label "3"."""
    return int(number) if (number := float(text)).is_integer() else number
