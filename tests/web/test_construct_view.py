"""The Crossword page's Construct view, in a browser."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import mock_nexus
from clue_cases import CLUES, PUZZLE, ROWS
from crossword_page import (
    MINI,
    SMALL,
    answer,
    choose,
    exported,
    letters,
    on_a_laptop,
    open_puzzle,
    press,
    show_panel,
    solution,
    text_of,
    type_in,
    visit,
    wait_for_grid,
    wait_for_message,
)
from web_cases import EVERYTHING
from wordlace import crossword
from wordlace.words.personal import ADDED, stored_words


def fill(page):
    with page.expect_response("**/fill"):
        page.click("#fill")
    wait_for_message(page, "Filled")


def drag(page, first, last):
    page.click("#tools [value=region]")
    page.drag_and_drop(f"#cell-{first}", f"#cell-{last}")


def cells_with(page, name):
    return page.locator(f"#grid .{name}").evaluate_all("(all) => all.map((c) => +c.dataset.at)")


def test_from_a_pattern_to_a_file(page, audit):
    page.goto("/crossword")
    page.click("#from-pattern")
    page.get_by_role("button", name="Mini").click()
    wait_for_grid(page)
    type_in(page, "MA")
    for part in ("#grid", "#clue", "#fill", "#export"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    show_panel(page, "words")
    page.locator("#candidates:not(.stale) [data-verdict=fills][value^=MA]").first.click()
    placed = letters(page)
    assert re.fullmatch(r"#MA[A-Z]{2}\.{19}#", placed)

    fill(page)
    first = letters(page)
    assert re.fullmatch(placed[:5] + "[a-z]{19}#", first)
    audit()
    expect(page.locator("#fill")).to_have_text("Another fill")
    fill(page)
    assert letters(page) != first
    choose(page, "More", "Erase the pencil")
    assert letters(page) == placed
    page.click("#undo")
    page.click("#undo")
    assert letters(page) == first

    page.fill("#clue", "The first")
    page.fill("#title", "Small hours")
    show_panel(page, "list")
    page.get_by_label("Clue for 5A").fill("The second")
    page.reload()
    expect(page.locator("#clue")).to_have_value("The second")
    saved = exported(page, "puz")
    assert (saved.title, saved.clues) == ("Small hours", {"1A": "The first", "5A": "The second"})
    assert solution(saved) == first.upper()
    for panel in ("check", "setup"):
        show_panel(page, panel)
        audit()


@on_a_laptop
def test_a_draft_opens_as_it_was_and_a_save_holds_what_the_screen_shows(page):
    open_puzzle(page, replace(PUZZLE, clues={"1A": "Post"}))
    assert letters(page) == "".join(ROWS)
    page.keyboard.type("sa")
    assert exported(page, "puz").entries["1A"] == "SAIL"


@on_a_laptop
def test_a_region_of_ink_is_refilled_after_asking(page):
    visit(page, ["QQQ#CAT"])
    drag(page, 0, 2)
    press(page, "Fill region")
    answer(page, "Cancel")
    assert letters(page) == "QQQ#CAT"
    press(page, "Fill region")
    answer(page, "Replace them")
    wait_for_message(page, "Filled")
    assert re.fullmatch("[a-z]{3}#CAT", letters(page))
    choose(page, "More", "Erase all letters in the region")
    assert letters(page) == "...#CAT"


@on_a_laptop
def test_clued_entries_are_kept_or_their_clues_are_flagged(page):
    visit(page, ["...#..."])
    fill(page)
    first = letters(page)
    page.fill("#clue", "One")
    fill(page)
    assert letters(page)[:3] == first[:3]
    assert letters(page)[4:] != first[4:]
    page.get_by_label("Clue for 2A").fill("Two")
    page.click("#fill")
    press(page, "Replace clued entries too")
    wait_for_message(page, "Filled")
    expect(page.locator(".flag").filter(has_text="Written for")).not_to_have_count(0)
    page.click("#export")
    expect(page.locator("#unfinished")).to_contain_text("written for other answers")


@on_a_laptop
def test_a_block_flags_the_clues_that_it_affects_and_the_rest_follow_their_slots(page):
    open_puzzle(page, PUZZLE, "Edit it")
    page.click("#cell-4", button="right")
    answer(page, "Place only this one")
    expect(page.locator("#across .flag").first).to_have_text("Written for MAIL")
    expect(page.locator("#stranded")).to_contain_text(CLUES["4D"])
    expect(page.get_by_label("Clue for 4A")).to_have_value(CLUES["5A"])
    page.click("#clue")
    press(page, "It still fits")
    expect(page.locator("#across .flag").first).to_be_empty()
    page.click("#cell-9")
    page.keyboard.press("Space")
    press(page, "Use for this slot")
    expect(page.get_by_label("Clue for 5D")).to_have_value(CLUES["4D"])


def test_a_block_whose_twin_covers_ink_warns_first(page):
    visit(page, ["....", "LACE"])
    page.click("#tools [value=blocks]")
    page.click("#cell-0")
    expect(page.locator(".asked")).to_contain_text("your E, in 5A (LACE)")
    answer(page, "Cancel")
    assert letters(page) == "....LACE"
    page.click("#cell-0")
    answer(page, "Place both")
    assert letters(page) == "#...LAC#"


@on_a_laptop
def test_a_diagonal_drag_chooses_the_rectangle(page):
    visit(page, MINI)
    drag(page, 13, 1)
    assert cells_with(page, "chosen") == [1, 2, 3, 6, 7, 8, 11, 12, 13]
    fill(page)
    assert re.fullmatch(r"#([a-z]{3}\.\.){3}\.+#", letters(page))


@on_a_laptop
def test_not_answering_clears_when_the_server_is_back(page):
    page.expected_failures = True
    visit(page, SMALL)
    page.route("**/api/**", lambda route: route.abort("connectionrefused"))
    page.keyboard.type("lace")
    wait_for_message(page, "not answering")
    page.unroute_all()
    assert exported(page, "ipuz").entries["1A"] == "LACE"
    expect(page.get_by_text("not answering")).to_have_count(0)


@on_a_laptop
def test_blocks_follow_each_symmetry_without_waiting_for_the_server(page):
    visit(page, ["....."] * 4)
    show_panel(page, "setup")
    page.route("**/api/**", lambda route: None)  # No request is answered.
    for symmetry, partner in {"turn": 18, "mirror": 3, "flip": 16, "none": 1}.items():
        page.select_option("#symmetry", symmetry)
        page.click("#cell-1", button="right")
        assert set(cells_with(page, "block")) == {1, partner}
        page.click("#undo")


@on_a_laptop
def test_by_keyboard_alone(page):
    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    visit(page, MINI)
    page.keyboard.type("maize")
    wait_for_message(page, "no room for E")
    keys("Backspace", "l", "Tab", "Space", "ArrowDown", "x", "Control+z", "Control+Shift+z")
    assert letters(page).startswith("#MAIL.....X.")
    keys("Control+z", "Home", "/")
    expect(page.locator("#candidates button").first).to_be_focused()
    keys("ArrowDown", "Enter")
    wait_for_message(page, "Placed")
    keys("Control+z", ";", "H", "i", "Escape", "Control+Enter")
    wait_for_message(page, "Filled")
    expect(page.get_by_label("Clue for 5D")).to_have_value("Hi")
    keys("Tab")  # 5D is the last slot.
    expect(page.locator("#grid")).not_to_be_focused()


@on_a_laptop
def test_a_fill_stops_on_request(page):
    visit(page, ["." * 9] * 9)
    with page.expect_request("**/fill"):
        page.click("#fill")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/fill")):
        press(page, "Stop")
    wait_for_message(page, "Stopped")
    assert letters(page) == "." * 81


@on_a_laptop
def test_a_grid_too_large_to_fit_stays_readable_and_follows_the_cursor(page):
    visit(page, ["." * 60] * 3)
    page.keyboard.press("End")
    expect(page.locator("#cell-59")).to_be_in_viewport()
    assert page.locator("#cell-59").bounding_box()["width"] == 24


@on_a_laptop
def test_every_feature_of_an_opened_puzzle_is_saved_again(page):
    open_puzzle(page, EVERYTHING, "Edit it")
    page.reload()
    assert exported(page, "ipuz") == EVERYTHING


@on_a_laptop
def test_bars_shading_links_and_styles_can_be_made(page):
    visit(page, ["HOTWATER"])
    show_panel(page, "setup")
    page.select_option("#symmetry", "none")
    page.check("#showEnumerations")
    page.click("#tools [value=bars]")
    page.click("#cell-3", position={"x": 3, "y": 30})
    page.click("#tools [value=shaded]")
    page.drag_and_drop("#cell-1", "#cell-0")
    page.click("#tools [value=letters]")
    page.keyboard.press("=")
    page.get_by_label("Other right answers").fill("n, p")
    page.get_by_label("Give it to the solver").check()
    answer(page, "Apply")
    page.fill("#clue", "Trouble")
    page.keyboard.press("Control+a")
    press(page, "Italic")
    page.fill("#links", "2")
    page.keyboard.press("Enter")
    expect(page.locator("#clue-preview")).to_have_text("Trouble (3,5)")
    expect(page.locator("#clue-preview i")).to_have_text("Trouble")
    saved = exported(page, "ipuz")
    assert (saved.links, saved.markup) == ({"1A": ("2A",)}, {"1A": "{/Trouble/}"})
    assert (saved.grid.bars, saved.grid.shaded) == ({(0, 2, "A")}, {(0, 0), (0, 1)})
    assert (saved.grid.given, saved.grid.alternatives) == ({(0, 0)}, {(0, 0): ("N", "P")})


@on_a_laptop
def test_a_typed_accent_stays_until_the_user_says(page):
    visit(page, ["..."])
    page.dispatch_event("#grid", "keydown", {"key": "ñ"})
    wait_for_message(page, "the word list reads Ñ as N")
    assert letters(page) == "Ñ.."
    press(page, "Spell them so")
    assert letters(page) == "N.."


@on_a_laptop
@pytest.mark.usefixtures("editable_list")
def test_changes_to_the_word_list_take_effect_at_once(page, monkeypatch):
    visit(page, ["QUI.OTIC#ZZXQ"])
    press(page, "Ban or rescore QUIXOTIC")
    answer(page, "Ban")
    expect(page.locator("#no-words")).to_contain_text("No word in the list fits")
    press(page, "Allow it")
    wait_for_message(page, "QUIXOTIC scores")
    assert "QUIXOTIC" not in stored_words(ADDED)
    page.click("#cell-9")
    press(page, "Add to list…")
    page.get_by_label("Score, from").fill("77")
    page.keyboard.press("Enter")
    expect(page.locator("#edit-entry")).to_have_text("Score 77…")
    assert crossword.load_words().score("zzxq") == 77
    with mock_nexus.serving(monkeypatch):
        page.click("#get-nexus")
        wait_for_message(page, f"now your default, with {len(mock_nexus.ENTRIES) + 1} words")
    expect(page.locator("#get-nexus")).to_be_hidden()


@on_a_laptop
def test_findings_and_past_clues_keep_up_and_printing_gives_the_puzzle(page, clue_library):
    clue_library()
    open_puzzle(page, PUZZLE, "Edit it")
    page.fill("#clue", "Royal Mail")
    expect(page.locator("#past-clues")).to_contain_text("Armour made of rings")
    show_panel(page, "check")
    expect(page.locator("#findings")).to_contain_text("The clue for 1A has its answer")
    text = text_of(page.pdf())
    assert all(part in text for part in (PUZZLE.title, "Royal Mail", "Carried along"))
    assert not any(part in text for part in ("BORNE", "Export", "Fill"))


@on_a_laptop
def test_it_opens_in_a_slot_and_a_copy_has_the_latest_settings(page):
    visit(page, ["#.#", "..."])
    expect(page.locator("#turn")).to_have_text("1D")
    show_panel(page, "setup")
    page.select_option("#minScore", "50")
    choose(page, "More", "Make a copy")
    expect(page).to_have_title(re.compile("copy"))
    expect(page.locator("#minScore")).to_have_value("50")
