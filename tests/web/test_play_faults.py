"""The Play page as real players meet it: across days, from friends' messages and after failures."""

import datetime
import re

import pytest
from playwright.sync_api import expect

import wordlace
from published import MADE
from scripts import run_script
from wordlace.game.daily_dates import date_of_daily
from wordlace.web.geometry import geometry_of

DAY = datetime.date(2027, 3, 9)
TODAYS = wordlace.daily(DAY)


@pytest.fixture
def size():
    return "phone"


@pytest.fixture
def set_day(page):
    """Set the browser's date, which starts as DAY."""

    def move(day):
        page.clock.set_fixed_time(datetime.datetime.combine(day, datetime.time(12)))

    move(DAY)
    return move


def open_board(page, address):
    page.goto(f"/play#{address}")
    expect(page.locator("#about")).to_contain_text("par")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def play(page, *words):
    page.keyboard.type("".join(f"{word.lower()}\n" for word in words))
    expect(page.locator("#chain li")).to_have_count(len(words))


def expect_board(page, puzzle):
    expect(page.locator("#board text")).to_have_text(list(puzzle.board.letters))


OTHER_SHAPES = ["abc-def-ghi", "abc-def-ghi-jkl-mno", "abcd-efgh-ijkl-mnop"]


@pytest.mark.parametrize(
    "boards", [["abc-def-ghi-jkl"], pytest.param(OTHER_SHAPES, marks=pytest.mark.slow)]
)
def test_every_drag_of_three_letters_is_read_rightly(boards):
    letters = [geometry_of(wordlace.Board.parse(each))["letters"] for each in boards]
    result = run_script("trace.js", letters)
    assert result["drags"] >= 12 * 9 * 9
    assert result["misread"] == []


def test_a_daily_is_known_by_its_letters(api):
    shuffled = wordlace.Board(tuple(side[::-1] for side in reversed(TODAYS.board.sides)))
    assert date_of_daily(shuffled, DAY + datetime.timedelta(400)) == DAY
    assert date_of_daily(wordlace.Board(shuffled.sides, doubles=True), DAY) is None
    assert date_of_daily(shuffled, datetime.date(2037, 1, 1)).year == 2037
    early = {"board": wordlace.daily(datetime.date(2026, 1, 5)).code, "today": "2026-01-05"}
    assert api("game/day", early) == {"date": "2026-01-05"}
    assert api("game/day", {"board": MADE.code, "today": str(DAY)}) == {"date": None}


@pytest.mark.parametrize("part", ["text", ".dot"])
def test_a_drag_through_letters_or_dots(page, part):
    open_board(page, "board=eir-nmb-sap-otd")
    for at, letter in enumerate("STAMPED"):
        box = page.locator(f"[data-letter={letter}] {part}").bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=8)
        if not at:
            page.mouse.down()
    page.mouse.up()
    expect(page.locator("#word")).to_have_value("STAMPED")


def test_a_daily_counts_however_it_was_opened_and_only_once(page, set_day):
    open_board(page, f"board={TODAYS.code}")
    play(page, *TODAYS.reference)
    expect(page.locator("#result-figures dd").last).to_have_text("1")
    expect(page.locator("#link")).to_have_value(re.compile(f"#daily={DAY}$"))
    press(page, "Close")
    press(page, "Rules")
    page.get_by_label("Free chain").check()
    press(page, "Close")
    expect(page.locator("#about")).to_contain_text("free chain")
    play(page, *TODAYS.reference)
    press(page, "Close")
    press(page, "Stats")
    expect(page.locator("#figures dd")).to_have_text(["1", "1", "1", "1"])
    press(page, "Close")
    press(page, "Boards")
    expect(page.locator("#days .solved")).to_contain_text("Today")


def test_a_future_daily_earns_nothing(page, set_day):
    set_day(DAY - datetime.timedelta(1))
    open_board(page, f"daily={DAY}")
    expect(page.locator("#date-note")).to_have_text("It earns nothing before Mar 9.")
    play(page, *TODAYS.reference)
    set_day(DAY)
    page.reload()
    expect(page.locator("#solved")).to_be_visible()
    press(page, "Stats")
    expect(page.locator("#figures dd")).to_have_text(["1", "0", "0", "0"])


def test_the_next_day_brings_its_own_board(page, set_day):
    days = [DAY + datetime.timedelta(offset) for offset in range(3)]
    open_board(page, "")
    press(page, "Doubles")
    expect_board(page, wordlace.daily(DAY, doubles=True))
    set_day(days[1])
    page.reload()
    expect_board(page, wordlace.daily(days[1], doubles=True))
    expect(page.locator("#date-notice")).to_be_hidden()
    set_day(days[2])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#date-note")).to_have_text("This is yesterday's board.")
    press(page, "Play today's")
    expect_board(page, wordlace.daily(days[2], doubles=True))


def test_unfinished_games_are_marked_and_glances_are_not(page, set_day):
    open_board(page, f"board={MADE.code}")
    page.goto("/play#")
    expect_board(page, TODAYS)
    play(page, TODAYS.reference[0])
    press(page, "Boards")
    expect(page.locator("#days .unfinished")).to_contain_text("Today")
    expect(page.locator("#recent li")).to_have_count(0)
    press(page, "Close")
    press(page, "Doubles")
    expect(page.locator("#chain li")).to_have_count(0)
    press(page, "Boards")
    expect(page.locator("#days .unfinished")).to_have_count(0)
    expect(page.locator("#recent li")).to_have_text([f"{DAY}1 word so far"])
    page.click("#recent button")
    expect(page.locator("#chain li")).to_have_count(1)


def test_whatever_a_friend_sends_opens(page, times, day):
    solved = wordlace.Game.start(MADE, played=MADE.reference)
    sent = [
        (solved.share_text(), MADE),
        (f"Try #wordlace (http://example.org/play#daily={DAY}). It's hard!", TODAYS),
        (f"See <http://example.org/#board={MADE.code}>, will you?", MADE),
        (f"{TODAYS.code} is the code", TODAYS),
        (f"Solved in 2 words 🟦🟦 wordlace play {day['printDate']}", MADE),
    ]
    open_board(page, "board=eir-nmb-sap-otd")
    for text, puzzle in sent:
        press(page, "Boards")
        page.fill("#code", text.replace("\n", " "))
        press(page, "Open board")
        expect_board(page, puzzle)
    expect(page.locator("#about")).to_contain_text("Times")


def test_the_same_button_tries_again(page, set_day):
    page.expected_statuses.append(503)
    open_board(page, "")
    busy = {"status": 503, "json": {"error": "too many searches."}}
    page.route("**/boards/daily", lambda route: route.fulfill(**busy), times=1)
    press(page, "Doubles")
    expect(page.locator("#message.error")).to_have_text("Too many searches.")
    expect(page.locator("#board")).to_be_hidden()
    press(page, "Doubles")
    expect_board(page, wordlace.daily(DAY, doubles=True))
    expect(page.locator("#message.error")).to_have_count(0)


def test_errors_are_plain_and_go_with_new_input(page):
    page.expected_statuses.append(400)
    page.goto("/play#daily=2027-02-30")
    expect(page.locator("#message")).to_have_text("That is not a date. One looks like 2027-03-09.")
    press(page, "Choose a board")
    for text, error in (("x" * 6000, "too long for a link"), ("abc", "has 3 letters")):
        page.fill("#code", text)
        expect(page.locator("#boards-message")).to_be_empty()
        press(page, "Open board")
        expect(page.locator("#boards-message")).to_contain_text(error)


def test_a_first_visit_explains_itself_and_fits_large_text(page):
    off_screen = """() => [...document.querySelectorAll("main *")].filter((each) => {
        const { left, right, width } = each.getBoundingClientRect();
        const edge = each.closest("dialog[open]")?.getBoundingClientRect().right ?? 390;
        return width > 1 && (left < 0 || right > edge + 1) && !each.closest("svg");
    }).map((each) => each.outerHTML.slice(0, 60))"""
    open_board(page, f"board={MADE.code}")
    expect(page.locator("#message")).to_have_text(re.compile("Use every letter.*Par, 5, is a good"))
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for name in ("Boards", "Stats", "Rules"):
        press(page, name)
        assert page.evaluate(off_screen) == []
        press(page, "Close")
    assert page.locator("#board").bounding_box()["height"] > 250
    play(page, *MADE.reference)
    expect(page.locator("#about-titles")).to_be_visible()
    assert page.evaluate(off_screen) == []
