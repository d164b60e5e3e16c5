"""Steps and checks that the tests of several pages share."""

import pytest

on_a_laptop = pytest.mark.parametrize("size", ["laptop"])
on_a_phone = pytest.mark.parametrize("size", ["phone"])


def tab_to(page, selector):
    for _ in range(30):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {selector}")


def off_screen_with_large_text(page):
    """What sticks out of a screen 320 pixels wide, or of its own button, with text twice as big."""
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 568})
    found = page.evaluate("""() => {
        document.documentElement.style.fontSize = "200%";
        const sticksOut = (node) => {
            const { left, right } = node.getBoundingClientRect();
            const spills = node.matches("button, .button") && node.scrollWidth > node.clientWidth;
            return node.checkVisibility() && (left < 0 || right > 320 || spills);
        };
        const nodes = [...document.querySelectorAll("body :not(svg *)")].filter(sticksOut);
        document.documentElement.style.fontSize = "";
        return nodes.map((node) => node.outerHTML.slice(0, 80));
    }""")
    page.set_viewport_size(size)
    return found
