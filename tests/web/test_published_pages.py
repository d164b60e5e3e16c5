"""Published puzzles in Chromium, from disk and from a static host, with no wordlace running."""

import datetime
import json
import os
import re
import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

import wordlace
from clue_cases import PUZZLE
from crossword_page import open_puzzle, type_in
from published import MADE, static_host

HOSTILE = '</title></script><img src=x onerror="document.title=1"> $icon & <b>'
STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def visitor(browser, tmp_path):
    """A new phone. An error, or a request for anything but the test's own files, fails the test."""
    context = browser.new_context(
        viewport={"width": 390, "height": 664}, has_touch=True, is_mobile=True
    )
    page, errors = context.new_page(), []
    own = (tmp_path.as_uri(), "http://127.0.0.1:", "data:", "blob:")
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("request", lambda request: request.url.startswith(own) or errors.append(request.url))
    yield page
    context.close()
    assert not errors


def solve_board(page, puzzle):
    expect(page.locator("#board text")).to_have_text(list(puzzle.board.letters))
    page.keyboard.type("".join(f"{word}\n" for word in puzzle.reference))
    expect(page.locator("#result-title")).to_have_text("Dead Reckoner")


def solve_crossword(page, letters="MAILBORNEEVENSLINESTEAR"):
    expect(page.locator(".keypad")).to_be_visible()
    page.keyboard.type(letters)
    expect(page.locator(".solve .message")).to_contain_text("Solved in")


def test_a_board_from_disk(visitor, tmp_path):
    page, path = visitor, tmp_path / "a board.html"
    wordlace.publish(path, MADE, title=HOSTILE)
    page.goto(path.as_uri())
    expect(page.locator(".brand")).to_have_text(HOSTILE)
    page.locator("#word").fill("foxglove")
    page.click("#enter")
    page.click("#hint")
    expect(page.locator("#message")).to_contain_text("1 more word")
    page.reload()
    for letter in "QUITY":
        page.locator(f"[data-letter={letter}] text").tap()
    page.click("#enter")
    expect(page.locator("#result-figures dd")).to_have_text(["2", "14", "1", "0"])
    assert "file:" not in page.input_value("#share")
    page.click("#reviewing summary")
    expect(page.locator("#review")).to_contain_text("FOXGLOVE EQUITY")


def test_a_crossword_from_disk(visitor, tmp_path):
    page, path = visitor, tmp_path / "a.html"
    wordlace.publish(path, replace(PUZZLE, title=HOSTILE, clues={**PUZZLE.clues, "1A": HOSTILE}))
    assert "BORNE" not in path.read_text("utf-8")
    page.goto(path.as_uri())
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator("li.current")).to_contain_text(HOSTILE)
    type_in(page, "MAILBORNE")
    page.reload()
    solve_crossword(page, "EVENSLINESTEAR")
    assert page.title() == HOSTILE


def test_a_month_under_a_sub_path_and_then_offline(visitor, tmp_path):
    # A service worker has its own clock, which a test cannot set.
    page, today = visitor, datetime.date.today()
    first, tomorrow, last = (today + datetime.timedelta(days) for days in (-27, 1, 2))
    wordlace.publish(tmp_path / "my" / "site", [MADE, PUZZLE], daily=(first, last))
    with static_host(tmp_path) as host:
        site = f"{host}/my/site/"
        page.goto(site)
        solve_board(page, wordlace.daily(today))
        assert page.input_value("#share").endswith(f"\n{site}#daily={today}")
        page.evaluate("navigator.serviceWorker.ready")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], site)

    page.goto("about:blank")
    page.goto(f"{site}#daily={tomorrow}")
    expect(page.locator("#message")).to_contain_text("That board opens on")
    page.click("#choose")
    expect(page.locator("#days button").last).to_have_text(re.compile("Today.*solved"))
    page.fill("#date", str(first))
    page.get_by_text("Open day").click()
    expect(page.locator("#date-notice")).to_be_visible()
    page.click("#doubles")
    solve_board(page, wordlace.daily(first, doubles=True))
    page.keyboard.press("Escape")
    page.click("#open-boards")
    page.get_by_role("link", name=PUZZLE.title).click()
    solve_crossword(page)
    page.get_by_label("All puzzles").click()
    expect(page.locator("#solved")).to_be_visible()


def test_a_lone_doubles_daily_is_the_home_and_takes_no_other_boards_result(visitor, tmp_path):
    page, daily = visitor, wordlace.daily(datetime.date.today(), doubles=True)
    index = Path(wordlace.publish(tmp_path, [MADE, daily]).page).as_uri()
    page.goto(index)
    page.goto(f"{index}#board={MADE.code}")
    solve_board(page, MADE)
    page.go_back()
    expect(page.locator("#board text")).to_have_text(list(daily.board.letters))
    expect(page.locator("#result")).to_be_hidden()


@pytest.mark.slow
def test_a_returning_player_gets_what_was_published_since(visitor, tmp_path):
    page, today = visitor, datetime.date.today()
    days = [today - datetime.timedelta(back) for back in (3, 2, 1, 0)]

    def publish_next_day():
        puzzle = wordlace.daily(days.pop(0))
        wordlace.publish(tmp_path, puzzle)
        # The host tells a changed file by its time, in whole seconds.
        for path in tmp_path.glob("*.*"):
            os.utime(path, (time.time() - 10 * len(days),) * 2)
        return puzzle

    def expect_board(puzzle):
        expect(page.locator("#board text")).to_have_text(list(puzzle.board.letters))

    with static_host(tmp_path, cache_control="max-age=600") as host:
        publish_next_day()
        page.goto(host)
        page.evaluate("navigator.serviceWorker.ready")

        puzzle = publish_next_day()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect_board(puzzle)

        puzzle = publish_next_day()
        page.goto("about:blank")
        page.goto(host)
        expect_board(puzzle)

        puzzle = publish_next_day()
        page.evaluate(f"location.hash = 'daily={today}'")
        expect_board(puzzle)


def test_the_first_formats_files_and_progress_open_with_todays_code(visitor, tmp_path):
    page, site = visitor, shutil.copytree(STORED / "published-1", tmp_path / "site")
    wordlace.publish(site, "mrf-sna-opu-gci")
    page.goto((site / "index.html").as_uri())
    kept = json.loads((site / "storage.json").read_bytes())
    page.evaluate("(texts) => void Object.assign(localStorage, texts)", kept)
    page.get_by_role("link", name=str(MADE.board)).click()
    solve_board(page, MADE)
    page.keyboard.press("Escape")
    page.click("#home")
    page.get_by_role("link", name=PUZZLE.title).click()
    solve_crossword(page, "BORNEEVENSLINESTEAR")


@pytest.mark.parametrize("size", ["laptop"])
def test_the_web_apps_downloads(page, visitor, tmp_path):
    def open_download(selector):
        with page.expect_download() as download:
            page.click(selector)
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        visitor.goto(path.as_uri())

    page.goto(f"/play#board={MADE.code}")
    solve_board(page, MADE)
    open_download("#download")
    solve_board(visitor, MADE)
    page.goto("/make")
    page.fill("#words", "gear reproduction")
    page.click("#submit")
    open_download("#download")
    solve_board(visitor, wordlace.make("gear", "reproduction"))
    open_puzzle(page, PUZZLE, "Solve it")
    page.get_by_label("More").locator("visible=true").click()
    page.get_by_text("Export…").locator("visible=true").click()
    open_download("#publish")
    solve_crossword(visitor)
