"""The JSON of an ipuz file, with checked access to its loosely typed values."""

import json
from typing import Any

from wordlace.crossword.formats.source import Source
from wordlace.errors import InputError

# Several for each clue of the largest grid. A tag costs far more time than plain text.
_MAX_TAGS = 50_000


class Document:
    """The top-level `fields` of a file, and its `kinds` as one string in lower case."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.fields = _load(source)
        self.kinds = str(self.fields.get("kind", "crossword")).lower()

    def malformed(self, field: str) -> InputError:
        """The error for a field that has the wrong shape."""
        return self.source.error(f'its "{field}" is missing or malformed. Export the ipuz again.')

    def string(self, value: object, field: str) -> str:
        """A string, number or null from within `field`, as text."""
        if isinstance(value, list | dict):
            raise self.malformed(field)
        return "" if value is None else str(value).strip()

    def text(self, field: str, default: object = None) -> str:
        """A top-level field, as text."""
        return self.string(self.fields.get(field, default), field)


def _load(source: Source) -> dict[str, Any]:
    # Version 1 wraps the JSON in a call. Line ends stay, so that errors name the right line.
    text = source.text.rstrip()
    if text.lstrip().startswith("ipuz"):
        before, _, text = text.partition("(")
        text = "\n" * before.count("\n") + text.removesuffix(";").rstrip().removesuffix(")")
    if text.count("<") > _MAX_TAGS:
        raise source.error(f"it has more than {_MAX_TAGS:,} HTML tags. Check the path.")
    try:
        fields = json.loads(text, strict=False, parse_float=_number)
    except json.JSONDecodeError as error:
        problem = f"this is not valid JSON ({error.msg}). Correct it, or export the file again."
        raise source.error(problem, error.lineno) from error
    except (ValueError, RecursionError):  # a number of thousands of digits, or endless nesting
        fields = None
    if not isinstance(fields, dict) or not fields.keys() & {"kind", "puzzle"}:
        raise source.error("it is JSON, but not an ipuz puzzle. Save the crossword as ipuz.")
    return fields


def _number(text: str) -> float:
    """Some programs write every number with a point, but 3.0 must still match the label "3"."""
    return int(number) if (number := float(text)).is_integer() else number
