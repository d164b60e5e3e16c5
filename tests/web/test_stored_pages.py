"""What a browser stored, and the links that were handed out, must open in every later release."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from crossword_page import downloaded, exported, give_file, wait_for_message
from web_cases import EVERYTHING

FOLDER = Path(__file__).parents[1] / "stored"
SAMPLE, SHELF = (json.loads((FOLDER / name / "browser.json").read_bytes()) for name in "12")
LINKS, STORED = SAMPLE["links"], SAMPLE["storage"]
pytestmark = pytest.mark.parametrize("size", ["laptop"])


def values(page, *ids):
    return [page.input_value(f"#{each}") for each in ids]


def test_games_and_links(page, storage):
    storage(STORED)
    page.goto(LINKS["times"])
    chain = page.locator("#chain li")
    expect(chain).to_have_text(["1 EQUITY", "2 ELF"])
    expect(page.locator("#about")).to_have_text(re.compile("Times · Mar 9.*par 4 · free chain"))
    page.click("#open-rules")
    page.uncheck("#free-chain")
    page.keyboard.press("Escape")
    expect(chain).to_have_text(["1 OXFLOG"])

    page.goto(LINKS["made"])
    expect(page.locator("#word")).to_have_value("REPRO")
    page.click("#hint")
    expect(page.locator("#message")).to_contain_text("Hint 2")
    page.locator("#word").fill("reproduction")
    page.keyboard.press("Enter")
    expect(page.locator("#result-figures dd")).to_have_text(["2", "16", "2", "0"])
    expect(page.locator("#result-title")).to_have_text("Dead Reckoner")
    page.keyboard.press("Escape")

    page.goto(LINKS["daily"])
    expect(chain).to_have_text(["1 RELEARN", "2 NIGHTSTICK"])
    page.click("#open-stats")
    expect(page.locator("#figures dd")).to_have_text(["3", "2", "0", "0"])
    page.goto(LINKS["daily doubles"])
    expect(page.locator("#board text")).to_have_text(list("NLBAOEGMITCS"))


def test_the_board_that_was_being_solved(page, storage):
    storage(STORED)
    page.goto("/solve")
    page.click("#reveal")
    expect(page.locator("#verdict")).to_contain_text("There is none")
    expect(page.locator("#refused .chain")).to_have_text("EQUITY")
    expect(page.locator("#message")).to_contain_text("own words")
    page.reload()
    expect(page.locator("#refused .chain")).to_have_text("EQUITY")


def test_played_and_refused_words_and_made_boards_outlive_a_backup(page, storage):
    kept = storage(json.loads((FOLDER / "2" / "solve-and-make.json").read_bytes()))
    page.goto("/crossword#")
    backup = downloaded(page, "#back-up").read_bytes()
    page.evaluate("localStorage.clear()")
    give_file(page, backup)
    wait_for_message(page, "Restored")
    assert storage().items() >= kept.items()
    page.goto("/solve")
    expect(page.locator("#played")).to_have_value("birthday")
    expect(page.locator("#hints .clue")).to_contain_text("Y - ")
    expect(page.locator("#counts")).to_contain_text("In 2 words")
    expect(page.locator("#refusals .chain")).to_have_text(["HYBRID", "FORUMSbanned"])
    page.goto("/make")
    page.get_by_role("button", name="BIRTHDAY YUONG").click()
    expect(page.locator("#warning")).to_contain_text("YUONG")


def test_the_first_releases_crossword_and_the_one_that_it_replaced(page, storage):
    before = STORED["wordlace:crossword"] | {"addedLater": True}
    storage({"wordlace:crossword": before})
    page.goto("/crossword")
    page.get_by_text("Small hours").click()
    expect(page.locator("#clue")).to_have_value("Five and five")
    expect(page.get_by_label("Clue for 1A")).to_have_value("Pet that purrs")
    cells = page.locator("[role=gridcell]:visible")
    assert "/".join(cells.all_text_contents()) == "C/[AO]///A////T///////HEART"
    kinds = (".block", ".pencil.chosen", ".circled")
    assert [page.locator(f"#grid {kind}").count() for kind in kinds] == [7, 2, 1]
    assert values(page, "title", "author") == ["Small hours", "A. Setter"]
    assert values(page, "copyright", "notes") == ["© 2026", "A draft"]
    assert values(page, "symmetry", "minScore", "improve") == ["mirror", "40", "0"]
    page.keyboard.type("x")
    assert storage()["wordlace:crossword"] == before
    page.go_back()
    page.get_by_text("Hidden").click()
    expect(page.locator(".clue-lists")).to_contain_text("Toward")
    expect(cells).to_have_text([""] * 4)
    page.keyboard.type("atno")
    wait_for_message(page, "Solved")


def test_a_shelf_with_its_history_and_progress(page, storage):
    storage(SHELF["storage"])
    page.goto(SHELF["links"]["construct"])
    assert exported(page, "ipuz") == EVERYTHING
    assert values(page, "symmetry") == ["none"]
    page.click("#redo")
    expect(page.locator("#cell-1")).to_have_text("U")
    page.goto(SHELF["links"]["solve"])
    expect(page.locator(".solve h1")).to_have_text("For the train")
    expect(page.locator(".grid .wrong")).to_have_text(["X"])
    expect(page.locator(".grid .revealed")).to_have_text(["I"])
    page.goto("/crossword#")
    expect(page.locator("#deleted")).to_contain_text("For the train (copy)")


def test_a_backup(page):
    page.goto("/crossword")
    page.set_input_files("#file", FOLDER / "2" / "backup.json")
    expect(page.locator("#puzzles b")).to_have_text(["For the train", "All sorts"])


def test_a_later_releases_values_are_left_alone(page, storage, day):
    later = storage({key: {"version": 2, "unknown": key} for key in STORED | SHELF["storage"]})
    page.goto("/solve")
    content = json.dumps(day).encode()
    page.set_input_files("#file", {"name": "day", "mimeType": "text/plain", "buffer": content})
    expect(page.locator("#message")).to_contain_text("cannot keep")
    page.click("#play-it")
    expect(page.locator("#tally")).to_contain_text("not saved")
    page.click("#open-rules")
    page.check("#free-chain")
    expect(page.locator("#about")).to_contain_text("free chain")
    page.goto("/crossword")
    expect(page.locator("#shelf-message")).to_contain_text("later wordlace")
    assert storage() == later
