from playwright.sync_api import expect

# After QUAKE, the one word that finishes is the rare EVANGELIARY.
GAME = {"board": "knu-qer-yvi-gal", "played": ["quake"]}


def test_the_route_flags_a_rare_finish_and_follows_a_familiar_one(api):
    rare = api("game/hint", GAME)
    assert (rare["words_left"], rare["needs_rare_word"], rare["familiar_words_left"]) == (
        1,
        True,
        2,
    )
    assert api("game/hint", GAME | {"familiar": True})["words_left"] == 2
    assert api("game/hint", GAME | {"exclude": ["evangeliary"]})["words_left"] == 2
    assert api("game/hint", GAME | {"played": ["quake", "eugra"]})["unlisted"] == ["EUGRA"]


def test_the_play_page_offers_the_familiar_finish(page, audit):
    page.goto(f"/play#board={GAME['board']}")
    expect(page.locator("#about")).to_contain_text("par")
    page.keyboard.type("quake\n")
    expect(page.locator("#chain li")).to_have_count(1)
    message, note, switch = map(page.locator, ("#message", "#rarity-note", "#familiar"))
    page.click("#hint")
    expect(note).to_have_text("That needs a rare word. A familiar finish takes 2 words.")
    audit()
    switch.click()
    expect(message).to_have_text("Hint 1: It can be finished in 2 more familiar words.")
    page.click("#hint")
    expect(message).to_contain_text("), ")
    page.reload()
    expect(page.locator("#chain li")).to_have_count(1)
    page.click("#hint")
    expect(message).to_contain_text("), ")
    switch.click()
    expect(message).to_have_text("Hint 1: It can be finished in 1 more word.")
    page.click("#undo")
    expect(note).to_be_empty()
    expect(switch).to_be_hidden()
