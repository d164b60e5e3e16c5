"""The JSON of an ipuz file, with checked access to its loosely typed values."""

from typing import Any

from wordlace.crossword.formats.json_text import parse_json
from wordlace.crossword.formats.source import Source
from wordlace.errors import InputError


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
    fields = parse_json(text, source)
    if not isinstance(fields, dict) or not fields.keys() & {"kind", "puzzle"}:
        raise source.error("it is JSON, but not an ipuz puzzle. Save the crossword as ipuz.")
    return fields
