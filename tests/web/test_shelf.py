"""The Crossword page's shelf, in a browser."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from clue_cases import PUZZLE
from crossword_page import (
    SMALL,
    answer,
    choose,
    downloaded,
    give_file,
    letters,
    on_a_laptop,
    open_puzzle,
    press,
    visit,
    wait_for_grid,
    wait_for_message,
)
from wordlace.crossword import Crossword, read_crossword


def names(page):
    return page.locator("#puzzles b")


def test_a_puzzle_is_renamed_copied_exported_deleted_and_put_back(page, audit):
    open_puzzle(page, PUZZLE, "Solve it")
    page.go_back()
    choose(page, f"More for {PUZZLE.title}", "Rename")
    page.keyboard.type("<b>One\n")
    choose(page, "More for <b>One", "Make a copy")
    choose(page, "More for <b>One", "Delete")
    expect(names(page)).to_have_text(["<b>One (copy)"])
    page.reload()
    page.get_by_text("Deleted (1)").click()
    audit()
    press(page, "Put back")
    choose(page, "More for <b>One", "Export")
    assert read_crossword(downloaded(page, "#formats [value=ipuz]")) == PUZZLE


@on_a_laptop
def test_a_random_walk_in_two_tabs_never_loses_a_puzzle(page):
    random = Random(18)
    histories, tabs = {}, [page, page.context.new_page()]  # By address: the past, and the future.

    def start(tab):
        tab.goto("/crossword#")
        if len(histories) % 2:
            open_puzzle(tab, Crossword(["...", "..."]))
        else:
            tab.click("#from-pattern")
            tab.fill("#columns", "3")
            tab.fill("#rows", "2")
            press(tab, "Blank grid")
            wait_for_grid(tab)
        histories[tab.url] = ["......"], []

    def check(tab):
        shown = [letter.strip(".") for letter in histories[tab.url][0][-1]]
        expect(tab.locator("#grid [role=gridcell]")).to_have_text(shown)

    for tab in tabs:
        start(tab)
    for step in range(60):
        tab = random.choice(tabs)
        past, future = histories[tab.url]
        action = (
            "new"
            if step == 10
            else random.choice(["open", "reload", "edit", "edit", "undo", "redo"])
        )
        if action == "new":
            start(tab)
        elif action == "open":
            tab.goto(random.choice(list(histories)))
        elif action == "reload":
            tab.reload()
        elif action == "edit":
            at = random.randrange(6)
            letter = random.choice([each for each in "ABC" if each != past[-1][at]])
            tab.click(f"#cell-{at}")
            tab.keyboard.press(letter)
            past.append(past[-1][:at] + letter + past[-1][at + 1 :])
            future.clear()
        else:
            tab.keyboard.press("Control+z" if action == "undo" else "Control+y")
            if action == "undo" and len(past) > 1:
                future.append(past.pop())
            elif action == "redo" and future:
                past.append(future.pop())
        for each in tabs:
            check(each)
    for address in histories:
        page.goto(address)
        check(page)
    assert len(histories) == 3


@on_a_laptop
def test_a_solver_carries_on_after_a_deletion_or_a_second_opening(page):
    open_puzzle(page, PUZZLE, "Solve it")
    page.keyboard.type("m")
    page.evaluate("localStorage.clear()")  # As when another tab deletes it for good.
    page.keyboard.type("a")
    page.goto("/crossword#")
    open_puzzle(page, PUZZLE, "Solve it")
    assert letters(page).startswith("#MA.")


@on_a_laptop
def test_a_later_puzzle_is_named_as_such_and_left_alone(page, storage):
    before = storage({"wordlace:puzzle:new": {"version": 2}})
    page.goto("/crossword#construct=new")
    wait_for_message(page, "That puzzle is damaged, or from a later wordlace")
    assert storage() == before


@on_a_laptop
def test_a_solvers_window_in_the_background_writes_nothing(page):
    open_puzzle(page, PUZZLE, "Solve it")
    page.evaluate("() => { document.hasFocus = () => false; }")
    other = page.context.new_page()
    other.goto(page.url.replace("#solve", "#construct"))
    page.evaluate("() => { Storage.prototype.setItem = (key) => (window.written = key); }")
    other.fill("#title", "Edited")
    expect(page.locator(".solve h1")).to_have_text("Edited")
    expect(page.locator(".clock")).not_to_have_text(page.inner_text(".clock"))
    assert page.evaluate("window.written") is None


@on_a_laptop
def test_two_solvers_tabs_follow_each_other(page):
    open_puzzle(page, PUZZLE, "Solve it")
    other = page.context.new_page()
    other.goto(page.url)
    wait_for_grid(other)
    other.keyboard.type("m")
    expect(page.locator("#square-1")).to_have_text("M")


@on_a_laptop
@pytest.mark.parametrize("refused", [["setItem"], ["setItem", "getItem"]], ids=["full", "blocked"])
def test_storage_that_fails_says_so_and_offers_a_backup(page, refused):
    page.goto("/crossword")
    script = "(names) => names.forEach((n) => (Storage.prototype[n] = () => { throw Error(); }))"
    page.evaluate(script, refused)
    open_puzzle(page, Crossword(SMALL, title="Rescued"))
    page.keyboard.type("mine")
    expect(page.locator("#at-risk")).to_be_visible()
    backup = downloaded(page, "#rescue").read_bytes()
    page.once("dialog", lambda warning: warning.accept())
    page.reload()
    wait_for_message(page, "names no puzzle")
    give_file(page, backup)
    page.get_by_text("Rescued").click()
    wait_for_grid(page)
    assert letters(page).startswith("MINE.")


@on_a_laptop
def test_a_backup_holds_the_other_pages_values_too(page, storage):
    storage({"wordlace:settings": {"version": 1, "freeChain": True}})
    visit(page, SMALL)
    page.goto("/crossword#")
    backup, before = downloaded(page, "#back-up").read_bytes(), storage()
    page.evaluate("localStorage.clear()")
    give_file(page, backup)
    wait_for_message(page, "Restored 1 puzzle and 1 other item")
    assert (storage(), json.loads(backup)["version"]) == (before, 1)


@on_a_laptop
def test_restore_names_what_is_wrong_with_a_file(page):
    page.goto("/crossword")
    give_file(page, b"", "#backup")
    wait_for_message(page, "not a whole backup")
    values = {"puzzle:a": {"version": 2, "work": "later " * 50}}
    reordered = {"values": values, "version": 1, "format": "wordlace backup"}
    give_file(page, json.dumps(reordered).encode())
    wait_for_message(page, "Restored nothing. Left out as damaged, or from a later wordlace: 1.")


@on_a_laptop
def test_a_bad_or_declined_file_loses_nothing(page):
    page.expected_statuses = [400]
    visit(page, SMALL)
    page.keyboard.type("mine")
    give_file(page, b"\0\1\2")
    page.locator("#message.error").wait_for()
    give_file(page, b"Title: Two\n\n\nAB\n\n\nA1. Start ~ AB\n")
    answer(page, "Cancel")
    assert letters(page).startswith("MINE.")
