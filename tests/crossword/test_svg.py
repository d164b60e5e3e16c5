"""What an SVG page shows, and where."""

from xml.etree import ElementTree

from wordlace.crossword import Cell, Crossword, Grid, render_crossword

RING = ["cat", "o#e", "wen"]


def drawn(crossword):
    return ElementTree.fromstring(render_crossword(crossword, "svg")[0])


def texts(svg):
    return {"".join(text.itertext()): text for text in svg.iterfind("{*}text")}


def test_bars_shading_given_letters_and_alternatives():
    marks = {"shaded": [(0, 1)], "given": [(0, 0)], "alternatives": {(1, 1): ["Y"]}}
    svg = ElementTree.fromstring(Grid("a|b\nc=d\nef", **marks)._repr_svg_())
    bars = {path.get("d") for path in svg.iterfind("{*}path[@stroke-width='3.52']")}
    assert bars == {"M32,0.88 L32,32", "M0.88,64 L32,64"}
    assert [box.get("x") for box in svg.iterfind("{*}rect[@fill='#ccc']")] == ["32"]
    assert [texts(svg)[text].get("font-weight") for text in ("A", "D/Y")] == ["bold", None]


def test_only_an_enclosed_void_is_drawn():
    grid = Grid(RING).with_cells(dict.fromkeys([(0, 0), (1, 1)], Cell("void")))
    assert [box.get("x") for box in drawn(grid).iterfind("{*}rect[@fill='#000']")] == ["344"]


def test_links_enumerations_markup_and_credits():
    puzzle = Crossword(
        RING,
        author="Al",
        editor="Ed",
        date="2001-02-03",
        links={"1A": ["2D"]},
        enumerations={"1A": "2,4"},
        show_enumerations=True,
    ).with_markup({"1A": "{/<i>/} H{~2~}O"})
    found = texts(drawn(puzzle))
    assert {"1,", "See 1 Across", "Al · Edited by Ed · 2001-02-03"} <= found.keys()
    bold, italic, lowered, after = found["2 Down <i> H2O (2,4)"]
    assert (bold.get("font-weight"), italic.get("font-style")) == ("bold", "italic")
    assert float(lowered.get("dy")) == -float(after.get("dy")) > 0


def test_a_hebrew_fill_is_drawn_and_numbered_from_the_right(cli, write):
    words = write("שמש\nשיר\nשור\nרבר\n", "he.dict")
    command = ["crossword", "fill", write("...\n.#.\n...\n"), "--words", words, "--format", "svg"]
    found = texts(ElementTree.fromstring(cli(*command, "--pin", "1A=שמש").stdout))
    assert float(found["1"].get("x")) > float(found["מ"].get("x")) > float(found["2"].get("x"))


def test_hebrew_clues_start_at_the_right():
    found = texts(drawn(Crossword(["שמש", ".#.", "..."], {"1A": "כוכב (3)", "1D": "Song"})))
    assert float(found["מאוזן"].get("x")) > float(found["מאונך"].get("x"))
    assert (found["כוכב (3)"].get("direction"), found["כוכב (3)"].get("text-anchor")) == (
        "rtl",
        None,
    )
    assert (found["Song"].get("direction"), found["Song"].get("text-anchor")) == (None, "end")
