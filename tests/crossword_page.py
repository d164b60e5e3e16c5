"""Steps on the Crossword page that its browser tests share."""

import json
import subprocess

import pytest

from programs import find
from wordlace.crossword import read_crossword
from wordlace.crossword.formats.files import render_crossword

on_a_laptop = pytest.mark.parametrize("size", ["laptop"])
SMALL = ["...."] * 4
MINI = ["#....", ".....", ".....", ".....", "....#"]


def visit(page, rows):
    """Put a grid on the shelf, and open it to construct."""
    marks = {"#": {"kind": "block"}, ".": {}}
    cells = [marks.get(mark, {"letters": mark}) for mark in "".join(rows)]
    work = {"width": len(rows[0]), "cells": cells, "clues": {}}
    kept = json.dumps({"version": 1, "work": work, "view": "construct", "touched": 0})
    page.evaluate("(kept) => (localStorage['wordlace:puzzle:test'] = kept)", kept)
    page.goto("/crossword#construct=test")
    wait_for_grid(page)


def wait_for_grid(page):
    page.locator(".grid:visible [data-number='1']").wait_for()


def wait_for_message(page, text):
    page.locator(".message:visible", has_text=text).first.wait_for()


def letters(page):
    """The grid in one string, with the letters in pencil in lower case."""
    return page.locator("[role=grid]:visible [role=gridcell]").evaluate_all("""(cells) =>
        cells.map((cell) =>
            cell.matches(".block") ? "#" :
            cell.matches(".pencil") ? cell.textContent.toLowerCase() : cell.textContent || "."
        ).join("")""")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, menu, item):
    press(page, menu)
    page.locator(":popover-open").get_by_text(item).click()


def answer(page, choice):
    page.locator(".asked").get_by_role("button", name=choice).click()


def show_panel(page, panel):
    if (tab := page.locator(f"#panels [value={panel}]")).is_visible():
        tab.click()


def type_in(page, text):
    """Type on the screen's keys if it has them, and otherwise on the keyboard."""
    if not (keypad := page.locator(".keypad:visible")).count():
        page.keyboard.type(text)
        return
    for key in text:
        keypad.get_by_text(key, exact=True).tap()


def give_file(page, content, chooser="#file"):
    page.set_input_files(chooser, {"name": "made.up", "mimeType": "text/plain", "buffer": content})


def open_puzzle(page, crossword, choice=None):
    """Open a crossword as a file. A finished one needs the `choice` of a view."""
    if "/crossword" not in page.url:
        page.goto("/crossword")
    before = page.url
    give_file(page, render_crossword(crossword, "ipuz")[0])
    if choice:
        answer(page, choice)
    page.wait_for_url(lambda url: url != before)
    wait_for_grid(page)


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return download.value.path()


def exported(page, format):
    page.click("#export")
    path = downloaded(page, f"#formats [value={format}]")
    page.keyboard.press("Escape")
    return read_crossword(path, keep_accents=True)


def solution(crossword):
    return "".join(cell.letters or "#" for _, cell in crossword.grid.items())


def text_of(pdf):
    command = [find("pdftotext", "poppler-utils"), "-q", "-", "-"]
    return subprocess.check_output(command, input=pdf).decode()
