"""HTML as crossword files have it, which is often not escaped."""

import pytest

from wordlace.crossword.formats.html_text import html_as_plain_text, parse_html
from wordlace.crossword.markup import format_markup


@pytest.mark.parametrize(
    ("html", "markup"),
    [
        (" <EM>a <strong>b</strong></EM> ", "{/a /}{*{/b/}*}"),
        ("<i><i>a</i>b</i>c</i>", "{/ab/}c"),
        ("<i>never closed", "{/never closed/}"),
        ("a<b and c>d <sigh> AT&T &copy &amp;", "a<b and c>d <sigh> AT&T &copy &"),
        ('<p><span class="x">a</span></p><p>b<br />c</p>', "a\nb\nc"),
        ("{/a/}", r"\{/a/\}"),
    ],
)
def test_styles(html, markup):
    assert format_markup(parse_html(html, pytest.fail)) == markup


def test_styles_that_are_left_out_get_a_warning():
    warnings = []
    assert html_as_plain_text('<a href="x">H</a><sub>2</sub><i>O</i>', warnings.append) == "H₂O"
    assert ["links" in warnings[0], "title" in warnings[1]] == [True, True]
