"""The Crossword page, in a browser."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from clue_cases import CLUES, PUZZLE, ROWS, TABLE
from wordlace.crossword import Cell, read_crossword
from wordlace.crossword.formats.files import render_crossword

on_a_laptop = pytest.mark.parametrize("size", ["laptop"])
SMALL = ["...."] * 4


def visit(page, rows=None):
    """Open the page, with this grid in storage or else as a first visit."""
    if rows:
        cells = [{"kind": "block"} if mark == "#" else {} for mark in "".join(rows)]
        work = {"width": len(rows[0]), "cells": cells, "clues": {}}
        work |= dict.fromkeys(["title", "author", "copyright", "notes"], "")
        kept = json.dumps({"version": 1, "work": work, "settings": {"improve": "0"}})
        page.evaluate("(kept) => (localStorage['wordlace:crossword'] = kept)", kept)
    page.goto("/crossword")
    page.locator("#turn", has_text="1A").wait_for()


def wait_for_message(page, text):
    page.locator("#message", has_text=text).wait_for()


def letters(page):
    """The grid in one string, with the letters in pencil in lower case."""
    return page.locator("[role=gridcell]").evaluate_all("""(cells) => cells.map((cell) =>
        cell.matches(".block") ? "#" :
        cell.matches(".pencil") ? cell.textContent.toLowerCase() : cell.textContent || "."
    ).join("")""")


def show_panel(page, panel):
    if (tab := page.locator(f"#panels [value={panel}]")).is_visible():
        tab.click()


def type_in(page, text):
    if not page.locator("#keypad").is_visible():
        page.keyboard.type(text)
        return
    for key in text:
        page.locator("#keypad").get_by_text("■" if key == "." else key, exact=True).tap()


def open_file(page, content):
    page.set_input_files("#file", {"name": "made.up", "mimeType": "text/plain", "buffer": content})
    wait_for_message(page, "Opened made.up")


def saved(page, format):
    page.click("#save")
    with page.expect_download() as download:
        page.click(f"#formats [value={format}]")
    return read_crossword(download.value.path())


def test_from_a_pattern_to_a_file(page, audit):
    visit(page)
    page.click("#new")
    page.get_by_role("button", name="Mini").click()
    page.locator("#turn", has_text="1A").wait_for()
    type_in(page, "MA")
    for part in ("#grid", "#clue", "#fill", "#message"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    show_panel(page, "words")
    page.locator("#candidates:not(.stale) [data-verdict=fills][value^=MA]").first.click()
    placed = letters(page)
    assert re.fullmatch(r"#MA[A-Z]{2}\.{19}#", placed)

    show_panel(page, "shape")
    page.select_option("#improve", "0")
    page.click("#fill")
    wait_for_message(page, "Filled")
    first = letters(page)
    assert re.fullmatch(placed[:5] + "[a-z]{19}#", first)
    audit()
    page.get_by_role("button", name="Another fill").click()
    wait_for_message(page, "Filled")
    assert letters(page) != first
    page.click("#clear")
    assert letters(page) == placed
    page.click("#undo")
    page.click("#undo")
    assert letters(page) == first

    page.fill("#clue", "The first")
    show_panel(page, "clues")
    page.fill("#title", "Small hours")
    page.get_by_label("Clue for 5A").fill("The second")
    page.reload()
    expect(page.locator("#clue")).to_have_value("The second")
    assert letters(page) == first
    crossword = saved(page, "puz")
    assert crossword.title == "Small hours"
    assert crossword.clues == {"1A": "The first", "5A": "The second"}
    assert "".join(cell.letters or "#" for _, cell in crossword.grid.items()) == first.upper()


def test_blocks_a_region_and_a_failure(page):
    visit(page, ["....."] * 4)
    type_in(page, ".")
    page.click("#tools [value=blocks]")
    page.click("#cell-4")
    assert letters(page) == "#...#" + "." * 10 + "#...#"
    page.click("#tools [value=region]")
    page.drag_and_drop("#cell-1", "#cell-2")
    page.get_by_role("button", name="Fill region").click()
    wait_for_message(page, "Filled")
    assert re.fullmatch(r"#[a-z]{2}[.#]+", letters(page))

    show_panel(page, "shape")
    page.click("#no-region")
    page.click("#tools [value=letters]")
    page.click("#cell-5")
    show_panel(page, "keys")
    type_in(page, "QXZ")
    page.click("#fill")
    wait_for_message(page, "There is no fill, as no word fits")
    assert page.locator(".marked").count() >= 2


@on_a_laptop
def test_blocks_follow_each_symmetry_without_waiting_for_the_server(page):
    def check(width, height):
        last = width * height - 1
        partners = {"turn": last - 1, "mirror": width - 2, "flip": last - width + 2, "none": 1}
        page.route("**/api/**", lambda route: None)  # No request is answered.
        for symmetry, partner in partners.items():
            page.select_option("#symmetry", symmetry)
            page.click("#cell-1", button="right")
            assert {at for at, mark in enumerate(letters(page)) if mark == "#"} == {1, partner}
            page.click("#undo")
            assert letters(page) == "." * width * height
        page.unroute_all(behavior="ignoreErrors")

    visit(page, ["....."] * 4)
    page.click("#new")
    page.fill("#columns", "6")
    page.fill("#rows", "3")
    page.get_by_role("button", name="Blank grid").click()
    expect(page.locator("[role=gridcell]")).to_have_count(18)
    check(6, 3)
    page.reload()
    page.locator("#turn", has_text="1A").wait_for()
    page.route("**/api/**", lambda route: None)
    page.click("#undo")  # It brings back the first grid.
    check(5, 4)


@on_a_laptop
def test_by_keyboard_alone(page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    visit(page, SMALL)
    press(*["Shift+Tab"] * 9)
    expect(page.locator("#new")).to_be_focused()
    press("Enter")
    page.locator("#starting").wait_for()
    press("Tab", "Enter")
    page.locator("#turn", has_text="1A").wait_for()
    page.keyboard.type("maize")
    wait_for_message(page, "no room for E")
    press("Backspace", "l", "Tab", "Space", "ArrowDown", "x", "Control+z", "Control+Shift+z")
    assert letters(page).startswith("#MAIL.....X.")
    press("Control+z", "Home", "/")
    expect(page.locator("#candidates button").first).to_be_focused()
    press("ArrowDown", "Enter")
    wait_for_message(page, "Placed")
    press("Control+z", ";", "H", "i", "Escape", "Control+Enter")
    wait_for_message(page, "Filled")
    expect(page.get_by_label("Clue for 5D")).to_have_value("Hi")
    press("Tab")  # 5D is the last slot.
    expect(page.locator("#grid")).not_to_be_focused()
    press("Escape", "Shift+Tab", "Escape")
    expect(page.locator("#grid")).not_to_be_focused()


@on_a_laptop
def test_a_fill_stops_on_request(page):
    visit(page, ["." * 9] * 9)
    with page.expect_request("**/fill"):
        page.click("#fill")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/fill")):
        page.get_by_role("button", name="Stop").click()
    wait_for_message(page, "Stopped")
    assert letters(page) == "." * 81


@on_a_laptop
def test_an_opened_puzzle_is_unspoiled_stays_text_and_is_saved_whole(page):
    hostile = "<img src=x onerror=alert(1)>"
    grid = PUZZLE.grid.with_cells({(0, 1): Cell(letters="HEART", circled=True)})
    puzzle = replace(PUZZLE, grid=grid, clues=CLUES | {"1A": hostile}, title=hostile, notes="Hm")
    visit(page, SMALL)
    page.keyboard.type("mine")
    open_file(page, render_crossword(puzzle, "puz")[0])
    expect(page.locator("#clue")).to_have_value(hostile)
    expect(page.locator("#title")).to_have_value(hostile)
    assert page.locator("main img").count() == 0
    assert set(letters(page)) == set(".#")
    assert "BORNE" not in page.inner_text("#clue-list")
    assert saved(page, "ipuz") == puzzle
    page.click("#formats [value=text]")
    expect(page.locator("#saved")).to_contain_text("cannot hold the clues")

    page.reload()
    page.click("#reveal")
    assert letters(page).startswith("#HEARTAILBORNE")
    page.click("#undo")
    page.click("#undo")
    assert letters(page).startswith("MINE.")


@on_a_laptop
def test_a_clue_stays_with_its_slot_when_the_numbers_change(page):
    visit(page, SMALL)
    page.get_by_label("Clue for 6A").fill("Third row")
    page.click("#cell-0", button="right")
    expect(page.get_by_label("Clue for 5A")).to_have_value("Third row")
    assert page.locator("#across b").all_text_contents() == ["1", "4", "5", "6"]
    page.click("#undo")
    expect(page.locator("#down b")).to_have_text(["1", "2", "3", "4"])
    expect(page.locator("#clue-list .current textarea")).to_have_value("Third row")


@on_a_laptop
def test_a_grid_too_large_to_fit_stays_readable_and_follows_the_cursor(page):
    visit(page, ["." * 50] * 3)
    page.keyboard.press("End")
    expect(page.locator("#cell-49")).to_be_in_viewport()
    assert page.locator("#cell-49").bounding_box()["width"] == 24


@on_a_laptop
def test_a_bad_file_loses_nothing(page):
    page.expected_statuses = [400]
    visit(page, SMALL)
    page.keyboard.type("mine")
    page.set_input_files("#file", {"name": "a.puz", "mimeType": "text/plain", "buffer": b"\0\1\2"})
    page.locator("#message.error").wait_for()
    assert letters(page).startswith("MINE.")


@on_a_laptop
def test_solving_from_clues(page, audit, server, few_listed, tmp_path, monkeypatch):
    library = server.app.state.resources.library
    monkeypatch.setattr(library, "path", str(tmp_path / "clues.sqlite"))
    visit(page, SMALL)
    open_file(page, render_crossword(PUZZLE, "ipuz")[0])
    page.click("#solve")
    page.get_by_text("wordlace crossword clues import").wait_for()
    page.keyboard.press("Escape")

    (tmp_path / "past.tsv").write_text(TABLE, encoding="utf-8")
    library.add(tmp_path / "past.tsv")
    page.click("#cell-23")
    page.keyboard.type("z")
    page.click("#solve")
    wait_for_message(page, "Solved")
    assert (letters(page)[10:15], letters(page)[23]) == (ROWS[2].lower(), "Z")
    expect(page.locator("#legend")).to_be_visible()
    expect(page.locator("#cell-10")).to_have_accessible_name(re.compile(r"\d+% sure"))
    page.click("#check")
    expect(page.locator("#cell-23")).to_have_class(re.compile("marked"))
    audit()
