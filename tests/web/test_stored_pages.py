"""What a browser stored, and the links that were handed out, must open in every later release."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

SAMPLE = json.loads((Path(__file__).parents[1] / "stored" / "1" / "browser.json").read_bytes())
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
    expect(page.locator("#figures dd")).to_have_text(["4", "2", "0", "0"])
    page.goto(LINKS["daily doubles"])
    expect(page.locator("#board text")).to_have_text(list("NLBAOEGMITCS"))


def test_the_board_that_was_being_solved(page, storage):
    storage(STORED)
    page.goto("/solve")
    page.click("#reveal")
    expect(page.locator("#refused")).to_have_text("Allow EQUITY again")
    expect(page.locator("#message")).to_contain_text("own words")


def test_a_crossword_and_the_one_that_it_replaced(page, storage):
    before = STORED["wordlace:crossword"] | {"addedLater": True}
    storage({"wordlace:crossword": before})
    page.goto("/crossword")
    expect(page.locator("#clue")).to_have_value("Five and five")
    expect(page.get_by_label("Clue for 1A")).to_have_value("Pet that purrs")
    cells = page.locator("[role=gridcell]")
    assert "/".join(cells.all_text_contents()) == "C/[AO]///A////T///////HEART"
    kinds = (".block", ".pencil.chosen", ".circled")
    assert [page.locator(f"#grid {kind}").count() for kind in kinds] == [7, 2, 1]
    assert values(page, "title", "author") == ["Small hours", "A. Setter"]
    assert values(page, "copyright", "notes") == ["© 2026", "A draft"]
    assert values(page, "symmetry", "minScore", "improve") == ["mirror", "40", "0"]
    page.select_option("#improve", "0")  # It stores everything anew.
    assert storage()["wordlace:crossword"] == before
    page.click("#undo")
    expect(page.get_by_label("Clue for 2D")).to_have_value("Toward")
    page.click("#reveal")
    expect(cells).to_have_text(list("ATNO"))


def test_a_later_releases_values_are_left_alone(page, storage, day):
    later = storage({key: {"version": 2, "unknown": key} for key in STORED})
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
    expect(page.locator("#message")).to_contain_text("later wordlace")
    page.keyboard.type("a")
    assert storage() == later
