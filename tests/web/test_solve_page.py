import json
import re
import threading

from playwright.sync_api import expect

import wordlace
from pages import off_screen_with_large_text, on_a_laptop, on_a_phone, tab_to

BOARD = "mrf-sna-opu-gci"


def open_board(page, text):
    if not page.url.endswith("/solve"):
        page.goto("/solve")
    page.fill("#sides", text)
    page.press("#sides", "Enter")
    expect(page.locator("#found")).to_be_visible()


def refused_words(storage):
    return {value["word"] for key, value in storage().items() if ":refused:" in key}


@on_a_phone
def test_hints_from_the_middle_of_a_game(page, audit):
    game = wordlace.Game.start("luy-krt-aoi-wnb", played=["unibrow", "wanib"], allow_unlisted=True)
    word = wordlace.hint(game, None).word
    open_board(page, "luy-krt-aoi-wnb")
    page.fill("#played", "unibrow, wanib")
    page.press("#played", "Enter")
    expect(page.locator("#standing")).to_have_text(
        re.compile("Still to use: K L T Y.*starts with B.*not in the word list: WANIB")
    )
    hints = page.locator("#hints > li")
    expect(hints).to_have_count(0)
    for level in range(1, len(word) + 2):
        assert word not in page.content()
        page.tap("#hint")
        expect(hints.last).to_contain_text(wordlace.hint(game, level).text)
        if level == 3:
            page.reload()
            expect(hints).to_have_count(3)
    expect(hints.last).to_be_in_viewport()
    expect(page.locator("#hint")).to_be_disabled()
    page.tap("#show-finish")
    expect(page.locator("#finish li").first).to_contain_text(word)
    audit()
    assert not off_screen_with_large_text(page)
    page.get_by_role("button", name=f"I played {word}").tap()
    expect(page.locator("#played")).to_have_value(f"unibrow wanib {word}")
    expect(page.locator("#help li")).to_have_count(0)


@on_a_laptop
def test_new_input_withdraws_old_results_and_errors(page):
    page.expected_statuses.append(400)
    open_board(page, BOARD)
    page.click("#show-finish")
    expect(page.locator("#finish")).to_contain_text("FORUMS")
    page.fill("#played", "forums cursor")
    expect(page.locator("#finish")).to_be_empty()
    page.click("#hint")
    expect(page.locator("#standing.error")).to_contain_text("CURSOR cannot follow FORUMS")
    page.fill("#played", "forums")
    expect(page.locator("#standing")).to_be_empty()
    page.fill("#sides", "mrf-sna-opu-gcc")
    expect(page.locator("#found")).to_be_hidden()
    expect(page.locator("#board svg")).to_have_count(0)
    page.press("#sides", "Enter")
    expect(page.locator("#message.error")).to_contain_text("more than once")
    page.fill("#sides", "mrf-sna-opu-gc")
    expect(page.locator("#message")).to_be_empty()
    page.press("#sides", "Enter")
    expect(page.locator("#message")).to_contain_text("Is a letter missing")


@on_a_laptop
def test_a_rare_finish_offers_a_familiar_one(page):
    open_board(page, "knu-qer-yvi-gal")
    page.fill("#played", "quake")
    page.click("#hint")
    expect(page.locator("#rarity-note")).to_contain_text("needs a rare word")
    page.click("#familiar-finish")
    expect(page.locator("#hints")).to_contain_text("2 more familiar words")
    page.click("#show-finish")
    expect(page.locator("#finish li")).to_have_count(2)


@on_a_phone
def test_a_double_tap_refuses_one_word_and_every_board_avoids_it(page, storage):
    open_board(page, BOARD)
    page.tap("#show-finish")
    refuse = page.get_by_role("button", name="The game refused FORUMS")
    expect(page.locator("#finish li", has_text="FORUMS").locator(refuse)).to_be_in_viewport()
    box = refuse.bounding_box()
    page.evaluate(
        "() => { setTimeout = () => 0; }"
    )  # However busy the machine, it is a double tap.
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#finish")).not_to_contain_text("FORUMS")
    box = page.locator("#finish button").first.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert refused_words(storage) == {"FORUMS"}

    page.reload()
    expect(page.locator("#found")).to_be_visible()
    other = "mrf-sna-opc-gui"
    assert "FORUMS" in wordlace.solve(other).solution
    open_board(page, other)
    page.tap("#show-finish")
    avoiding = wordlace.solve(other, exclude=["forums"]).solution
    expect(page.locator("#finish .chain")).to_contain_text(avoiding)
    page.tap("#refusals-title")
    page.get_by_role("button", name="Allow FORUMS again").tap()
    expect(page.locator("#finish")).to_contain_text("FORUMS")
    assert not refused_words(storage)


@on_a_laptop
def test_banning_a_refused_word(page, api, editable_list):
    open_board(page, BOARD)
    page.click("#hint")
    page.click("#hint")
    page.click("#refusals-title")
    page.fill("#refused-word", "forums")
    page.press("#refused-word", "Enter")
    page.get_by_role("button", name="Ban FORUMS for good").click()
    expect(page.locator("#refusal-message")).to_have_text("FORUMS is banned.")
    expect(page.locator("#hints > li")).to_have_count(1)  # Nothing of the new finish was asked for.
    assert "FORUMS" not in wordlace.load_words()
    assert "FORUMS" not in api("solve", {"board": BOARD})["solution"]
    page.get_by_role("button", name="Allow FORUMS again").click()
    expect(page.locator("#refused li")).to_have_count(0)
    assert "FORUMS" in api("solve", {"board": BOARD})["solution"]


@on_a_laptop
def test_a_times_puzzle_keeps_its_words_however_it_is_reopened(page, times, storage):
    def expect_its_own_words():
        expect(page.locator("#about")).to_contain_text("The Times · Mar 9, 2024")
        page.click("#reveal")
        expect(page.locator("#verdict")).to_contain_text("There is none")
        expect(page.locator("#refused")).to_contain_text("EQUITY")

    open_board(page, "2024-03-09")
    assert "EQUITY" not in page.content()
    page.click("#reveal")
    expect(page.locator("#reference")).to_have_text("This is the Times' official answer.")
    expect(page.locator("#list li").first).to_contain_text("official answer")
    page.get_by_role("button", name="The game refused EQUITY").click()
    page.check("#doubles")
    expect_its_own_words()
    page.reload()
    expect(page.locator("#doubles")).to_be_checked()
    page.uncheck("#doubles")
    expect_its_own_words()
    open_board(page, BOARD)
    open_board(page, "ulx vyq fig ote")
    expect_its_own_words()
    open_board(page, "Solved in 2 words wordlace play 2024-03-09")
    expect_its_own_words()
    open_board(page, "Yesterday")
    assert times.requests == [
        "/2024-03-09.json",
        f"/{wordlace.fetch_puzzle('yesterday').date}.json",
    ]


@on_a_laptop
def test_the_times_is_asked_once_however_often_it_is_tapped(page, times):
    released, answer, sent = threading.Event(), times.answer, []
    times.answer = lambda request: released.wait(60) and answer(request)
    page.goto("/solve")
    page.route("**/boards/times", lambda route: sent.append(route.continue_()))
    page.locator("#today").click(click_count=5)
    released.set()
    expect(page.locator("#found")).to_be_visible()
    page.unroute("**/boards/times")
    assert len(sent) == 1


@on_a_laptop
def test_the_filters(page):
    open_board(page, BOARD)
    page.fill("#played", "cursor")
    page.press("#played", "Enter")
    page.click("#reveal")
    rows, message = page.locator("#list li"), page.locator("#listed")
    matches = [
        chain for chain in wordlace.list_solutions(BOARD) if any({*"FM"} <= {*w} for w in chain)
    ]
    for letters in ("fm", "M, F"):
        page.fill("#letters", letters)
        expect(message).to_contain_text(f"{len(matches)} answers.")
    page.fill("#letters", "z")
    expect(message).to_have_text("Z is not on the board.")
    page.fill("#letters", "")
    page.fill("#include", "forumis")
    page.press("#include", "Enter")
    expect(message).to_contain_text("Not in the word list: FORUMIS.")
    expect(rows.first).to_contain_text("FORUMIS not in the list")
    page.fill("#include", "")
    page.fill("#max-words", "2.5")
    page.press("#max-words", "Enter")
    expect(message).to_have_text("Give a number of words from 1 to 64.")
    page.fill("#max-words", "1")
    page.check("#from-played")
    expect(rows.first).to_contain_text("CURSOR")


@on_a_phone
def test_counting_and_listing(page, audit):
    page.goto("/solve")
    page.locator("#sides").fill("mrf sna opu gci")
    page.get_by_role("button", name="Open").click()
    page.get_by_text("Count the solutions").click()
    page.get_by_text("Longer chains").click()
    largest = max(wordlace.count_solutions("mrf-sna-opu-gci").counts.values())
    assert largest > 2**53
    expect(page.locator("#long-counts")).to_contain_text(f"{largest:,}")
    assert "FORUMS" not in page.content()
    page.get_by_role("button", name="Reveal").click()
    page.get_by_role("button", name="The game refused FORUMS").click()
    after = wordlace.solve("mrf-sna-opu-gci", exclude=["forums"]).solution
    expect(page.locator("#best .chain")).to_contain_text(after)
    page.get_by_label("Words, at most").fill("3")
    page.get_by_label("With the word").fill("cursor")
    page.keyboard.press("Enter")
    expect(page.locator("#list button").first).to_contain_text("CURSOR")
    page.get_by_label("With the letters").fill("ping")
    expect(page.locator("#list button").first).to_contain_text("PING")
    page.locator("#list button").last.click()
    expect(page.locator("#board .path:not(.draft)")).to_have_count(3)
    expect(page.locator("#board svg")).to_be_in_viewport()
    audit()
    assert not off_screen_with_large_text(page)


@on_a_laptop
def test_solving_and_playing_the_times_puzzle_by_keyboard(page, times, day):
    page.goto("/solve")
    tab_to(page, "#today")
    page.keyboard.press("Enter")
    expect(page.locator("#about")).to_contain_text("The Times")
    page.reload()
    expect(page.locator("#message")).to_contain_text("own words")
    with page.expect_response("**/parse"):
        page.locator("#sides").press("Enter")  # The same sides are the same puzzle.
    expect(page.locator("#reveal")).to_be_visible()
    tab_to(page, "#reveal")
    page.keyboard.press("Enter")
    expect(page.locator("#best")).to_contain_text("FOXGLOVE")
    tab_to(page, "#best li:last-child button")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("There is none")
    page.locator("#play-it").press("Enter")
    expect(page.locator("#about")).to_have_text(re.compile("Times.*par 4"))
    page.keyboard.type("oxflog\nglove\nexile\n")
    expect(page.locator("#message")).to_have_text("EXILE is not in the word list.")
    assert len(times.requests) == 1


@on_a_laptop
def test_dropping_a_file(page, day):
    page.expected_statuses.append(400)
    page.goto("/solve")
    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "puzzle.json"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop, json.dumps({"sides": ["<b>", "abc"]}))
    expect(page.locator("#message.error")).to_contain_text("'<'")
    page.evaluate(drop, json.dumps(day))
    expect(page.locator("#sides")).to_have_value("VYQ-FIG-OTE-XLU")
    page.locator("#sides").fill("http://localhost/play#daily=2026-01-05&doubles")
    page.locator("#sides").press("Enter")
    expect(page.locator("#doubles")).to_be_checked()
