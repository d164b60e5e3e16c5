"""Starting a crossword from entries, and mending one that will not fill, in a browser."""

import pytest
from playwright.sync_api import expect

from crossword_page import (
    downloaded,
    exported,
    give_file,
    letters,
    on_a_laptop,
    press,
    text_of,
    visit,
    wait_for_grid,
    wait_for_message,
)

THEME = ["snow leopard", "rain check", "wind chime", "frost giants"]
SEARCH_MS = 60_000


@pytest.fixture(autouse=True)
def patient(page):
    """A search may have all the time that it needs, since the tests choose the first design."""

    def allow_longer(route):
        route.continue_(post_data=route.request.post_data_json | {"timeout": SEARCH_MS / 1000})

    page.route("**/crossword/design", allow_longer)


def choose_first(page, designs="#designs"):
    page.locator(f"{designs} button").first.click(timeout=SEARCH_MS)


def test_from_four_theme_entries_to_a_pdf_and_a_puz(page, audit):
    page.goto("/crossword")
    audit()
    page.click("#from-theme")
    page.fill("#entries", "\n".join(THEME))
    press(page, "Find grids")
    with page.expect_event("requestfailed", timeout=SEARCH_MS):  # Choosing ends the search.
        choose_first(page)
    wait_for_grid(page)
    inked = "".join(filter(str.isupper, letters(page)))
    assert sorted(inked) == sorted("".join(THEME).replace(" ", "").upper())

    page.fill("#title", "Weather report")
    page.fill("#clue", "Opening move")
    saved = exported(page, "puz")
    assert {"SNOWLEOPARD", "RAINCHECK", "WINDCHIME", "FROSTGIANTS"} < set(saved.entries.values())
    assert "." not in "".join(saved.entries.values())
    page.click("#export")
    audit()
    printed = text_of(downloaded(page, "[data-layout=puzzle]").read_bytes())
    assert all(part in printed for part in ("Weather report", "Opening move"))


@on_a_laptop
def test_entries_that_cannot_pair_up_say_why(page):
    page.goto("/crossword")
    page.click("#from-theme")
    page.fill("#entries", "rain check\nsnow leopard\nhailstones")
    press(page, "Find grids")
    wait_for_message(page, "There is no such grid")
    page.fill("#entries", "r2d2")
    press(page, "Find grids")
    wait_for_message(page, "not a word")


@on_a_laptop
def test_from_a_teachers_list(page, audit):
    page.goto("/crossword")
    page.click("#from-list")
    table = 'Word,Clue\nMars,"Red, and ""dry"""\nSaturn,It has rings\nEarth,Home\nR2D2,Robot\n'
    give_file(page, table.encode("utf-16"), "#table")
    wait_for_message(page, "Line 5 is skipped")
    for start in ("#from-theme", "#from-list"):  # A look at the other start loses nothing.
        page.keyboard.press("Escape")
        page.click(start)
    press(page, "Find grids")
    expect(page.locator("#designs button").first).to_be_visible()
    expect(page.locator("#designs")).not_to_contain_text("block")
    audit()
    choose_first(page)
    wait_for_grid(page)
    saved = exported(page, "ipuz")
    clues = {saved.entries[slot]: clue for slot, clue in saved.clues.items()}
    assert clues == {"MARS": 'Red, and "dry"', "SATURN": "It has rings", "EARTH": "Home"}


@on_a_laptop
def test_an_unfillable_grid_offers_block_changes(page):
    rows = ["TAXI.ONE", *["........"] * 7]
    visit(page, rows)
    page.click("#fill")
    press(page, "Suggest block changes")
    choose_first(page, "#repairs")
    wait_for_message(page, "Changed the blocks")
    assert ("." in letters(page), letters(page)[:5]) == (False, "TAXI#")
    page.click("#undo")
    assert letters(page) == "".join(rows)
