"""Reads an ipuz file: checks its kind, and joins its grid, clues and credits."""

from datetime import datetime
from typing import Any

from wordlace.crossword.formats.file_clues import with_clues
from wordlace.crossword.formats.html_text import html_as_plain_text
from wordlace.crossword.formats.ipuz.clue_reading import check_words, list_clues, place_clues
from wordlace.crossword.formats.ipuz.document import Document
from wordlace.crossword.formats.ipuz.grid_reading import read_grid
from wordlace.crossword.formats.plain_text import join_notes
from wordlace.crossword.formats.slot_index import SlotIndex
from wordlace.crossword.formats.source import DIAGRAMLESS, Source
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import cell_numbers

_CREDITS = ("title", "author", "copyright", "editor", "publisher")
_DROPPED = ("publication", "explanation", "zones")
_OTHER_KINDS = {
    "acrostic": "an acrostic",
    "coded": "a codeword",
    "sudoku": "a sudoku",
    "wordsearch": "a word search",
}


def read(source: Source) -> Crossword:
    """Read the puzzle and its solution. What a player has saved is ignored."""
    document = Document(source)
    _check_kind(document)
    drawn = read_grid(document)
    grid, labels = drawn.grid(), drawn.labels
    if "diagramless" in document.kinds:
        source.warn(DIAGRAMLESS)
        if labels.keys() != cell_numbers(grid.slots).keys():  # They need not give the shape away.
            labels = {}
    listed = list_clues(document)
    slot_index = SlotIndex(grid, labels, (clue.cells for clue in listed), source)
    check_words(document, slot_index)
    clues = place_clues(listed, slot_index, source)
    if document.fields.get("fakeclues"):
        source.warn("it says that its clues may not be in the order of its entries, so check them")
    source.warn_dropped(name for name in _DROPPED if document.fields.get(name))

    def text(field: str) -> str:
        return html_as_plain_text(document.text(field), source.warn)

    credits: dict[str, Any] = {name: text(name) for name in _CREDITS}
    shown = document.text("showenumerations", any(clue.enumeration for clue in clues))
    crossword = Crossword(
        slot_index.grid,
        **credits,
        notes=join_notes([text("intro"), text("notes")]),
        date=_iso_date(document.text("date")),
        show_enumerations=shown.lower() in ("true", "1"),
    )
    return with_clues(crossword, clues, source)


def _check_kind(document: Document) -> None:
    if "arrowword" in document.kinds or document.fields.get("clueplacement") == "blocks":
        raise document.source.unsupported("clues in its cells")
    other = next((name for word, name in _OTHER_KINDS.items() if word in document.kinds), "")
    if other or "crossword" not in document.kinds:
        raise document.source.error(
            f"it is {other or 'another kind of puzzle'}. Give a crossword with clues."
        )


def _iso_date(text: str) -> str:
    """The standard's mm/dd/yyyy as YYYY-MM-DD. A date in any other form stays as it is."""
    try:
        return datetime.strptime(text, "%m/%d/%Y").date().isoformat()
    except ValueError:
        return text
