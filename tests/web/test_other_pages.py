import json
import re

import pytest
from playwright.sync_api import expect

import wordlace

on_a_laptop = pytest.mark.parametrize("size", ["laptop"])


def tab_to(page, selector):
    for _ in range(30):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {selector}")


def test_solving(page, audit):
    page.goto("/solve")
    page.locator("#sides").fill("mrf sna opu gci")
    page.get_by_role("button", name="Count").click()
    page.get_by_text("Longer chains").click()
    largest = max(wordlace.count_solutions("mrf-sna-opu-gci").counts.values())
    assert largest > 2**53
    expect(page.locator("#long-counts")).to_contain_text(f"{largest:,}")
    assert "FORUMS" not in page.content()
    page.get_by_role("button", name="Reveal").click()
    page.get_by_role("button", name="The game refused FORUMS").click()
    after = wordlace.solve("mrf-sna-opu-gci", exclude=["forums"]).solution
    expect(page.locator("#best .chain")).to_have_text(after)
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


@on_a_laptop
def test_solving_and_playing_the_times_puzzle_by_keyboard(page, times, day):
    page.goto("/solve")
    tab_to(page, "#today")
    page.keyboard.press("Enter")
    expect(page.locator("#counts")).to_be_visible()
    page.reload()
    expect(page.locator("#message")).to_contain_text("own words")
    with page.expect_response("**/count"):
        page.locator("#sides").press("Enter")  # The same sides are the same puzzle.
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


def test_making(page, size, audit):
    page.goto("/make")
    if size == "laptop":
        tab_to(page, "#words")
        page.keyboard.type("gear\n")
    else:
        page.get_by_label("Your words").fill("gear")
        page.get_by_role("button", name="Make a board").tap()
    expect(page.locator("#about")).to_contain_text("par")
    expect(page.locator("#reference")).to_be_empty()
    tab_to(page, "#spoil")
    page.keyboard.press("Space")
    expect(page.locator("#reference")).to_contain_text("GEAR")
    audit()
    tab_to(page, "#play-it")
    page.keyboard.press("Enter")
    expect(page.locator("#tally")).to_have_text("0 characters")
    page.keyboard.type("gear\n")
    expect(page.locator("#chain")).to_have_text("1 GEAR")


def test_the_api_page(page, audit):
    page.goto("/docs")
    route = page.locator("details", has_text="/api/v1/solve")
    route.locator("summary").focus()
    page.keyboard.press("Enter")
    tab_to(page, "details[open] button")
    page.keyboard.press("Enter")
    expect(route.locator("pre")).to_contain_text("SCRAPING")
    # axe is slow to pass over what the closed routes hide.
    page.locator("details:not([open]) > div").evaluate_all("(all) => all.map((it) => it.remove())")
    audit()
