import datetime
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import wordlace

CODE = wordlace.Puzzle(
    wordlace.Board.parse("vyq-fig-ote-xlu"), reference=("FOXGLOVE", "EQUITY")
).code
on_a_laptop = pytest.mark.parametrize("size", ["laptop"])


def open_board(page, address=f"board={CODE}"):
    page.goto(f"/play#{address}")
    expect(page.locator("#about")).to_contain_text("par")


def centre(page, letter):
    box = page.locator(f"[data-letter={letter}] .dot").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_game_by_tapping_and_dragging(page, size, audit):
    open_board(page)
    tap = page.touchscreen.tap if size == "phone" else page.mouse.click
    for letter in "FOXL":
        tap(*centre(page, letter))
    expect(page.locator("#message")).to_have_text("X and L are on the same side.")
    for part in ("#word", "#message", "#enter", "#board svg"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    audit()
    press(page, "Delete")
    page.mouse.move(*centre(page, "X"))
    page.mouse.down()
    for letter in "GLOVE":
        page.mouse.move(*centre(page, letter), steps=3)
    page.mouse.up()
    expect(page.locator("#word")).to_have_value("FOXGLOVE")
    press(page, "Enter")
    expect(page.locator("#word")).to_have_value("E")
    press(page, "Hint")
    expect(page.locator("#message")).to_contain_text("1 more word")
    for letter in "EQUI":
        tap(*centre(page, letter))
    page.reload()
    expect(page.locator("#tally")).to_have_text("12 characters")
    assert "EQUITY" not in page.content()
    for letter in "TY":
        tap(*centre(page, letter))
    press(page, "Enter")
    expect(page.locator("#result-title")).to_have_text("Dead Reckoner")
    press(page, "Copy result")
    expect(page.locator("#result-message")).to_have_text("Copied.")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert ("2 words, with 1 hint" in shared, "FOXGLOVE" in shared) == (True, False)
    page.get_by_text("Review").click()
    expect(page.locator("#review")).to_contain_text("FOXGLOVE EQUITY")
    audit()
    press(page, "Close")
    press(page, "New board")
    audit()
    press(page, "Easy")
    expect(page.locator("#about")).to_contain_text("Easy")


@on_a_laptop
def test_the_daily_board_by_keyboard_alone(page, audit, storage):
    today = datetime.date.today()
    kept = {"version": 1, "doubles": False, "chain": ["OLD"], "fewest": 3}
    yesterday = str(today - datetime.timedelta(1))
    early = str(today - datetime.timedelta(2))  # The first release gave credit for this.
    storage({"wordlace:game:x": kept | {"date": yesterday, "solvedOn": early, "code": "x"}})
    open_board(page, "")
    page.keyboard.type("".join(f"{word.lower()}\n" for word in wordlace.daily(today).reference))
    expect(page.locator("#result")).to_be_visible()
    page.keyboard.press("Escape")
    for _ in range(12):
        if page.evaluate("document.activeElement.id") != "open-stats":
            page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#figures dd")).to_have_text(["2", "2", "2", "2"])
    audit()


@on_a_laptop
def test_typing_loses_nothing_and_doubles_nothing(page):
    open_board(page)
    word, message = page.locator("#word"), page.locator("#message")
    page.keyboard.type("grove")
    expect(message).to_have_text("R is not on the board.")
    page.keyboard.press("Enter")
    expect(message).to_contain_text("GROVE cannot be played")
    press(page, "Undo")
    page.keyboard.type("glove\nexile\nlf\n")
    expect(message).to_contain_text("to go")
    expect(page.locator("#chain li")).to_have_text(["1 GLOVE", "2 EXILE", "3 ELF"])
    page.keyboard.press("Backspace")
    expect(word).to_have_value("ELF")
    expect(page.locator("#chain li")).to_have_count(2)


@pytest.mark.parametrize("size", ["phone"])
def test_a_finger_may_brush_a_letter_and_tap_at_once(page):
    open_board(page)
    session = page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [{"x": point.real, "y": point.imag} for point in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    stops = [complex(*centre(page, letter)) for letter in "OXOLV"]  # L is on the way from O to X.
    touch("touchStart", stops[0])
    for start, end in pairwise(stops):
        for step in range(1, 9):
            touch("touchMove", start + (end - start) * step / 8)
    touch("touchEnd")
    page.locator("#delete").tap()
    expect(page.locator("#word")).to_have_value("OXOL")


@on_a_laptop
def test_a_damaged_game_opens_and_two_tabs_share_it(page, storage):
    page.expected_statuses.append(400)
    storage({f"wordlace:game:{CODE}": {"version": 1, "chain": ["ZZZ"], "hints": "x", "date": "x"}})
    other = page.context.new_page()
    for tab in (page, other):
        open_board(tab)
    expect(page.get_by_text("kept until you play another")).to_be_visible()
    assert "ZZZ" in page.evaluate("key => localStorage[key]", f"wordlace:game:{CODE}")
    page.keyboard.type("foxglove\n")
    expect(other.locator("#chain")).to_have_text("1 FOXGLOVE")
    other.keyboard.type("equity\n")
    expect(other.locator("#result-figures dd")).to_have_text(["2", "14", "0", "0"])
    expect(page.locator("#solved")).to_be_visible()
    other.keyboard.press("Escape")
    expect(other.locator("#open-result")).to_be_focused()


@on_a_laptop
def test_doubles_and_a_free_chain(page):
    open_board(page, "daily=2026-01-05")
    press(page, "Doubles")
    expect(page.locator("#doubles")).to_have_attribute("aria-pressed", "true")
    first, second = wordlace.daily(datetime.date(2026, 1, 5), doubles=True).reference
    press(page, "Rules")
    page.get_by_label("Free chain").check()
    press(page, "Close")
    expect(page.locator("#about")).to_contain_text("free chain")
    page.keyboard.type(f"{second}\n{first}\n")
    expect(page.locator("#result")).to_be_visible()


@on_a_laptop
def test_a_hint_is_counted_once_and_the_last_offers_no_more(page, storage):
    key = f"wordlace:game:{CODE}"
    storage({key: {"version": 1, "chain": ["FOXGLOVE"], "level": 6, "hints": 6}})
    open_board(page)
    press(page, "Hint")
    expect(page.locator("#message")).to_contain_text("Hint 6")
    press(page, "More")
    expect(page.locator("#message")).to_have_text("Hint 7: next is EQUITY")
    with page.expect_response("**/hint"):
        press(page, "Hint")
    assert storage()[key]["hints"] == 7


@on_a_laptop
def test_the_oldest_game_can_be_reached_and_opens_under_its_own_rule(page, storage):
    game = {"version": 1, "board": "LATER", "doubles": False, "chain": ["ONE"], "touched": 2}
    oldest = {"code": CODE, "board": "OLDEST", "freeChain": True, "chain": ["ELF"], "touched": 1}
    storage({f"wordlace:game:{number}": game for number in range(20)})
    storage({f"wordlace:game:{CODE}:free": game | oldest})
    open_board(page, "")
    press(page, "Boards")
    press(page, "Show more")
    page.get_by_role("button", name="OLDEST").click()
    expect(page.locator("#chain")).to_have_text("1 ELF")


@on_a_laptop
def test_a_bad_link_says_so(page):
    page.expected_statuses.append(400)
    page.goto(f"/play#board={CODE[:-2]}")
    expect(page.locator("#message.error")).to_contain_text("code")
    press(page, "Choose a board")
    page.get_by_label("A link, a code or the sides").fill(f"http://localhost/play#board={CODE}")
    page.keyboard.press("Enter")
    expect(page.locator("#about")).to_contain_text("Hard")
