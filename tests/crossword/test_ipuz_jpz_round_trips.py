"""ipuz and .jpz give back every feature of the model, or warn of the one that they cannot."""

from dataclasses import replace

import pytest
from hypothesis import example, given, settings

from crossword_cases import EVERY_FEATURE, rich_crosswords
from wordlace.crossword.clue_list import clue_list
from wordlace.crossword.formats.files import parse, render_crossword


def as_printed(crossword):
    """The files state each enumeration that is shown, even if it is only the slot's length."""
    printed = [clue.text(crossword.show_enumerations) for clue in clue_list(crossword)]
    return replace(crossword, enumerations={}, show_enumerations=False), printed


def without_what_was_warned_of(crossword, warnings):
    grid = crossword.grid
    if "alternative answers" in warnings:
        grid = replace(grid, alternatives={})
    if "right-to-left" in warnings:
        assert not any(slot.name.endswith("A") for slot in grid.slots)
        grid = replace(grid, right_to_left=False)
    return replace(
        crossword,
        grid=grid,
        date="" if "the date 'Spring" in warnings else crossword.date,
        enumerations={} if "hidden enumerations" in warnings else crossword.enumerations,
    )


@pytest.mark.parametrize("format", ["ipuz", "jpz"])
@settings(max_examples=settings.default.max_examples // 2)
@example(crossword=EVERY_FEATURE)
@given(crossword=rich_crosswords())
def test_round_trip(format, crossword):
    data, warnings = render_crossword(crossword, format)
    back, _, reading_warnings = parse(data, keep_accents=True)
    expected = without_what_was_warned_of(crossword, " ".join(warnings))
    assert (as_printed(back), reading_warnings) == (as_printed(expected), ())
    assert back.enumerations.items() >= expected.enumerations.items()


def test_only_jpz_loses_anything():
    hidden = replace(EVERY_FEATURE, show_enumerations=False)
    data, warnings = render_crossword(hidden, "ipuz")
    assert (parse(data).crossword, warnings) == (hidden, ())
    assert render_crossword(hidden, "jpz")[1] == (
        ".jpz cannot hold the hidden enumerations, alternative answers",
    )
