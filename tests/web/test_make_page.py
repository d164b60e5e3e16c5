from playwright.sync_api import expect

from pages import off_screen_with_large_text, on_a_laptop, tab_to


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
    assert not off_screen_with_large_text(page)
    link = page.input_value("#link")
    tab_to(page, "#play-it")
    page.keyboard.press("Enter")
    expect(page.locator("#tally")).to_have_text("0 characters")
    page.keyboard.type("gear\n")
    expect(page.locator("#chain")).to_have_text("1 GEAR")
    page.go_back()
    expect(page.locator("#link")).to_have_value(link)
    expect(page.locator("#words")).to_have_value("GEAR")


@on_a_laptop
def test_another_board_has_another_companion_and_each_is_listed(page, storage):
    page.goto("/make")
    page.fill("#words", "gear")
    rows, links = page.locator("#made-list li"), []
    for count in (1, 2, 3):
        page.click("#submit")
        expect(rows).to_have_count(count)
        links.append(page.input_value("#link"))
    companions = {made["reference"][1] for made in storage().values()}
    assert len(companions) == 3
    page.goto("/make")
    expect(rows).to_have_count(3)
    assert not any(word in page.content() for word in companions)
    rows.last.locator("button").first.click()
    expect(page.locator("#link")).to_have_value(links[0])
    rows.first.get_by_role("button", name="Remove").click()
    assert len(storage()) == 2
    page.get_by_role("button", name="Put back").press("Enter")
    assert len(storage()) == 3


@on_a_laptop
def test_a_typo_gets_a_warning_and_new_words_withdraw_the_old_board(page):
    page.expected_statuses.append(400)
    page.goto("/make")
    page.fill("#words", "birthday yuong")
    page.click("#submit")
    expect(page.locator("#warning")).to_contain_text("Not in the word list: YUONG.")
    page.fill("#words", "birthday gear")
    expect(page.locator("#made")).to_be_hidden()
    expect(page.locator("#board svg")).to_have_count(0)
    page.click("#submit")
    expect(page.locator("#message.error")).to_contain_text("cannot follow")
    page.fill("#words", "birthday young")
    expect(page.locator("#message")).to_be_empty()
    page.click("#submit")
    expect(page.locator("#made")).to_be_visible()
    expect(page.locator("#warning")).to_be_hidden()
