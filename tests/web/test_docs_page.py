from playwright.sync_api import expect

from pages import off_screen_with_large_text, tab_to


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
    assert not off_screen_with_large_text(page)
    route.locator("textarea").fill("{}")
    expect(route.locator("pre")).to_be_hidden()
