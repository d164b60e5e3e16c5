"""The Crossword page's Solve view, in a browser."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from clue_cases import CLUES, PUZZLE, ROWS, Prefers
from crossword_page import (
    answer,
    choose,
    letters,
    on_a_laptop,
    open_puzzle,
    press,
    type_in,
    wait_for_grid,
    wait_for_message,
)
from web_cases import EVERYTHING
from wordlace.crossword import Cell, Crossword
from wordlace.crossword.designing.patterns import PATTERNS

EMPTY = "#" + "." * 23 + "#"


def daily():
    """A puzzle of 15 by 15, whose clues overflow the screen."""
    entries = Crossword([row.replace(".", "A") for row in PATTERNS["Daily"]])
    return replace(entries, clues=dict.fromkeys(entries.entries, "A clue of the usual length"))


def test_a_solver_finishes_an_opened_puzzle(page, audit):
    grid = PUZZLE.grid.with_cells({(4, 3): Cell(letters="HEART")})
    open_puzzle(page, replace(PUZZLE, grid=grid, notes="With love"), "Solve it")
    assert letters(page) == EMPTY
    assert "BORNE" not in page.content()
    for part in (PUZZLE.title, "With love", "0:0"):
        expect(page.locator(".solve").get_by_text(part)).to_be_in_viewport()
    expect(page.locator(".solve").get_by_role("button", name="Fill")).to_have_count(0)
    type_in(page, "MAILBORNEEV")
    expect(page.locator(".clock")).not_to_have_text("0:00")
    page.reload()
    wait_for_grid(page)
    expect(page.locator(".clock")).not_to_have_text("0:00")
    audit()

    page.route("**/*", lambda route: route.abort())  # It needs no server from here on.
    choose(page, "Reveal", "Reveal word")
    page.get_by_label("Next clue").click()
    type_in(page, "LINESTEAR")
    wait_for_message(page, "something is wrong")
    press(page, "Rebus")
    page.keyboard.type("heart\n")
    wait_for_message(page, re.compile(r"Solved in \d+:\d\d, with help"))
    page.unroute_all()
    page.locator("#solve").get_by_label("Shelf").click()
    expect(page.locator("#puzzles")).to_contain_text("Solved in")


def test_the_grid_the_clue_and_the_tools_stay_in_reach(page, size):
    before = page.viewport_size
    page.set_viewport_size({"width": 1280, "height": 800} if size == "laptop" else before)
    open_puzzle(page, daily(), "Solve it")
    page.get_by_label("Previous clue").click()
    expect(page.locator(".current-clue")).to_contain_text("D")
    beside = ".keypad" if size == "phone" else "li.current"
    for part in (".grid", ".current-clue", ".tools", beside):
        expect(page.locator(f".solve {part}")).to_be_in_viewport(ratio=0.99)
    choose(page, "Check", "Check word")
    press(page, "Hints")
    page.get_by_role("button", name="Solve from clues").click(trial=True)
    page.set_viewport_size(before)


@pytest.mark.parametrize("size", ["phone"])
def test_a_phone_on_its_side_shows_the_whole_grid_in_both_views(page):
    before = page.viewport_size
    page.set_viewport_size({"width": 740, "height": 340})
    open_puzzle(page, replace(daily(), title="Sideways"), "Solve it")
    assert page.locator(".solve h1").evaluate("(h) => h.scrollWidth <= h.clientWidth")
    for view in ("solve", "construct"):
        page.goto(page.url.replace("#solve", f"#{view}"))
        for part in (".grid", ".clue-bar", ".keypad"):
            expect(page.locator(f".{view} {part}")).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(before)


@on_a_laptop
def test_a_solver_cannot_damage_the_puzzle(page, storage):
    def works():
        return [value["work"] for key, value in storage().items() if ":puzzle:" in key]

    open_puzzle(page, PUZZLE, "Solve it")
    before = works()
    for _ in range(2):
        page.click("#square-2", button="right")
    page.click("#square-0")
    for key in ("ArrowLeft", "Backspace", "Backspace", "Delete", "."):
        page.keyboard.press(key)
    assert (letters(page), works()) == (EMPTY, before)
    page.keyboard.type("mx")
    choose(page, "Check", "Check grid")
    expect(page.locator(".grid .wrong")).to_have_text(["X"])


@on_a_laptop
def test_mending_one_wrong_letter_leaves_the_other_marks(page):
    open_puzzle(page, PUZZLE, "Solve it")
    page.keyboard.type("xyz")
    choose(page, "Check", "Check grid")
    wait_for_message(page, "3 letters wrong")
    page.click("#square-2")
    page.keyboard.type("a")
    expect(page.locator(".grid .wrong")).to_have_text(["X", "Z"])
    choose(page, "Reveal", "Reveal grid")
    answer(page, "Reveal")
    wait_for_message(page, "Solved")
    assert letters(page) == "".join(ROWS)
    choose(page, "More", "Start again")
    answer(page, "Start again")
    choose(page, "More", "Undo")
    wait_for_message(page, ", with help")


@on_a_laptop
def test_every_feature_of_the_model_is_shown_and_text_stays_text(page):
    open_puzzle(page, replace(EVERYTHING, title="<img src=x>"), "Solve it")
    expect(page.locator(".solve h1")).to_have_text("<img src=x>")
    expect(page.locator(".heading p")).to_have_text(re.compile("E. Ditor.*The Paper.*2026-01-05"))
    expect(page.locator(".current-clue")).to_have_text("1A, 2A Trouble <b>on tap (3,5)")
    expect(page.locator(".current-clue i")).to_have_text("Trouble")
    expect(page.locator(".clue-lists li.current")).to_have_count(2)
    expect(page.locator(".solve .in-slot")).to_have_count(8)
    expect(page.locator("#square-2")).to_have_accessible_name("empty, shaded, bar after")
    first, second = (page.locator(f"#square-{at}").bounding_box()["x"] for at in (0, 1))
    assert first > second
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#square-2")).to_have_class(re.compile("cursor"))
    page.keyboard.type("pwateroat")
    wait_for_message(page, "with no help")
    assert letters(page).startswith("HOPWATER")


@on_a_laptop
def test_hints_come_from_the_clues(page, audit, clue_library):
    open_puzzle(page, PUZZLE, "Solve it")
    choose(page, "Hints", "Solve from clues")
    page.get_by_text("wordlace crossword clues import").wait_for()
    page.keyboard.press("Escape")

    clue_library()
    page.get_by_text(CLUES["6A"]).click()
    choose(page, "Hints", "Hint for this clue")
    wait_for_message(page, "5 letters in pencil")
    assert letters(page) == EMPTY[:10] + "evens" + EMPTY[15:]
    page.click("#square-23")
    page.keyboard.type("z")
    choose(page, "Hints", "Solve from clues")
    wait_for_message(page, "22 letters in pencil")
    assert letters(page)[23] == "Z"
    expect(page.locator("#square-10")).to_have_accessible_name(re.compile(r"\d+% sure"))
    audit()
    choose(page, "Hints", "Erase the hints")
    assert letters(page) == EMPTY[:23] + "Z#"


@on_a_laptop
def test_the_language_model_is_offered_and_asks_before_its_download(page, few_listed, monkeypatch):
    routes = "wordlace.web.routes.crossword.clues"
    monkeypatch.setattr("wordlace.extras.find_spec", lambda name: True)
    monkeypatch.setattr(f"{routes}.download_size", lambda: 725_000_000)
    monkeypatch.setattr(f"{routes}._language_model", Prefers)
    open_puzzle(page, PUZZLE, "Solve it")
    choose(page, "Hints", "Solve with a language model")
    page.get_by_text("725 MB").wait_for()
    page.get_by_role("button", name="Download", exact=True).click()
    wait_for_message(page, "letters in pencil")
