"""PDFs, as Poppler reads them."""

import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pymupdf_fonts
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clue_cases import PUZZLE
from fill_cases import DAILY
from programs import find
from wordlace import InputError
from wordlace.crossword import Crossword, Grid, render_crossword
from wordlace.graphics.fonts import Fonts
from wordlace.graphics.shapes import Text, span
from wordlace.graphics.typesetting import wrap


def pages_of(data):
    """For each page, its size and its words, each with its left, top, right and bottom."""
    command = [find("pdftotext", "poppler-utils"), "-q", "-bbox", "-", "-"]
    document = ElementTree.fromstring(subprocess.check_output(command, input=data))
    return [
        (
            (round(float(page.get("width"))), round(float(page.get("height")))),
            [(word.text, *map(float, word.attrib.values())) for word in page],
        )
        for page in document.iterfind(".//{*}page")
    ]


def words_of(crossword, **options):
    data, _ = render_crossword(crossword, "pdf", **options)
    return [[word[0] for word in words] for _, words in pages_of(data)]


def clued(rows, clue="Some clue of a usual length"):
    grid = Grid(rows)
    return Crossword(grid, {slot.name: f"{clue} c{slot.name}" for slot in grid.slots}, "Title")


def test_a_puzzle_hides_all_but_its_given_letters():
    puzzle = replace(PUZZLE, grid=replace(PUZZLE.grid, given=[(0, 1)]), notes="{nb}")
    [words] = words_of(puzzle)
    assert {"ACROSS", "DOWN", "trousers", "{nb}"} <= set(words)
    assert [word for word in words if len(word) == 1 and word.isupper()] == ["M"]


def test_a_fill_with_no_clues_prints_as_a_solution():
    [words] = words_of(Crossword("hotwate{ar}", enumerations={"1A": "3,1-5"}))
    assert {"Solution", "HOT", "W-ATEAR", "AR"} <= set(words)


@pytest.mark.parametrize(
    ("rows", "paper", "sizes"),
    [
        (DAILY, "letter", [(612, 792)]),
        ([("....#." * 9)[r % 6 :][:21] for r in range(21)], "a4", [(595, 842)] * 2),
    ],
    ids=["daily", "Sunday"],
)
def test_every_clue_is_printed_within_the_margins(rows, paper, sizes):
    puzzle = clued(rows, "A short clue")
    pages = pages_of(render_crossword(puzzle, "pdf", paper=paper)[0])
    assert [size for size, _ in pages] == sizes
    assert {f"c{name}" for name in puzzle.clues} <= {w[0] for _, words in pages for w in words}
    for (width, height), words in pages:
        for _, left, top, right, bottom in words:
            assert 30 < left < right < width - 30
            assert 30 < top < bottom < height - 30


def test_a_manuscript_has_the_grid_and_then_double_spaced_clues_beside_answers():
    data, warnings = render_crossword(PUZZLE, "pdf", layout="manuscript", contact="al@example.org")
    (_, first), (_, second) = pages_of(data)
    assert {"al@example.org", "M", "8"} <= {word[0] for word in first}
    at = {text: (left, top) for text, left, top, *_ in second}
    assert at["MAIL"][0] == at["BORNE"][0] == at["BELT"][0] > at["brings"][0]
    assert at["MAIL"][1] == at["brings"][1] == pytest.approx(at["BORNE"][1] - 22, abs=0.1)
    assert warnings == ()


def test_what_a_manuscript_lacks_gets_a_warning():
    assert render_crossword(Crossword(["ab", "c."], {"1A": "x"}), "pdf", layout="manuscript")[
        1
    ] == (
        "the grid is not full, so the manuscript has empty cells",
        "clues are missing: 3, starting with 3A",
    )


@pytest.mark.slow
def test_a_huge_grid_is_cut_into_parts_and_long_text_runs_on():
    puzzle = Crossword(["." * 60] * 2, {"1A": "word " * 2000}, notes="note " * 1500)
    words = [word for page in words_of(puzzle) for word in page]
    assert (words.count("Rows"), words.count("word"), words.count("note")) == (2, 2000, 1500)


def test_a_hebrew_page_runs_from_the_right():
    puzzle = Crossword(["שמש", ".#.", "..."], {"1A": "אב one two גד"})
    [(_, words)] = pages_of(render_crossword(puzzle, "pdf")[0])
    left = {"".join(sorted(text)): left for text, left, *_ in reversed(words)}
    assert left["אב"] > left["otw"] > left["eno"] > left["גד"]
    assert max(each[1] for each in words if each[0] == "1") > left["אב"] > 500


def test_a_line_is_reordered_across_its_styles():
    line = Text(0, [span("אב "), span("גד", "bold"), span(" 12 (הו)")], 1, right_to_left=True)
    assert [(run.text, run.right_to_left) for run in Fonts().runs(line)] == [
        (" (הו)", True),
        ("12", False),
        (" ", True),
        ("גד", True),
        ("אב ", True),
    ]


def test_arabic_letters_are_joined():
    measure = Fonts().measure
    assert measure(span("سسس")) < 0.9 * 3 * measure(span("س"))


def test_a_character_with_no_font_is_named(monkeypatch, write):
    puzzle = Crossword("..", {"1A": "Ελλάς Москва हिन्दी ♥ ⟳ \ue0ff 猫 \uf000"})
    [warning] = render_crossword(puzzle, "pdf")[1]
    assert "猫 (CJK UNIFIED IDEOGRAPH-732B)" in warning
    assert not set(warning) & set("Εлह♥")
    monkeypatch.setenv("WORDLACE_FONT", write(pymupdf_fonts.myfont("ubuntu"), "own.ttf"))
    assert ["U+E0FF" in text for text in (warning, *render_crossword(puzzle, "pdf")[1])] == [1, 0]
    monkeypatch.setenv("WORDLACE_FONT", write("text"))
    with pytest.raises(InputError, match="is not a font"):
        render_crossword(puzzle, "pdf")


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("pdf", {"layout": "poster"}, "not a layout"),
        ("pdf", {"paper": "a3"}, "not a size of paper"),
        ("pdf", {"contact": "Al"}, "only a manuscript"),
        ("svg", {"paper": "a4"}, "only a PDF"),
        ("pdf", {"layout": "manuscript", "contact": "x" * 300_001}, "up to 300,000"),
    ],
)
def test_bad_choices(format, options, message):
    with pytest.raises(InputError, match=message):
        render_crossword(PUZZLE, format, **options)


def test_the_commands(cli, write, tmp_path):
    target = tmp_path / "out.pdf"
    fill = ["crossword", "fill", write("..."), "--words", write("cat", "words")]
    cli(*fill, "-o", str(target), "--layout", "manuscript", "--contact", "a@b", "--paper", "A4")
    (size, first), (_, second) = pages_of(target.read_bytes())
    assert (size, first[0][0], "CAT" in [word[0] for word in second]) == ((595, 842), "a@b", True)
    assert "only a PDF" in cli(*fill, "--layout", "solution", status=2).stderr


def test_make_draws_its_boards(cli, tmp_path):
    pdf, svg = tmp_path / "boards.pdf", tmp_path / "board.svg"
    lines = cli("make", "gear", "reproduction", "--count", "2", "-o", str(pdf)).stdout.splitlines()
    for line, (_, words) in zip(lines, pages_of(pdf.read_bytes()), strict=True):
        texts = {word[0] for word in words}
        assert {line.split()[1], *"GEARPODUCTIN"} <= texts
        assert "GEAR" not in texts
    cli("make", "gear", "reproduction", "--reveal", "-o", str(svg))
    assert ">REPRODUCTION<" in svg.read_text()
    assert "one board" in cli("make", "--count", "2", "-o", str(svg), status=2).stderr
    assert ".svg or .pdf" in cli("make", "-o", "board.png", status=2).stderr


@given(st.lists(st.text("ab \n", max_size=12), max_size=3), st.integers(1, 8))
def test_wrapping_keeps_every_character_and_the_width(texts, width):
    spans = [span(text, *["bold"] * (at % 2)) for at, text in enumerate(texts)]
    lines = ["".join(text for text, _ in line) for line in wrap(spans, width, lambda s: len(s[0]))]
    assert "".join("".join(lines).split()) == "".join("".join(texts).split())
    assert max(map(len, lines)) <= width


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 6)
@given(
    st.text(max_size=40),
    st.sampled_from([".", "#", "a.\n#ש", "{7}|.\n.."]),
    st.sampled_from(["puzzle", "solution", "manuscript"]),
)
def test_any_text_prints(text, rows, layout):
    grid = Grid(rows)
    puzzle = Crossword(grid, {slot.name: text for slot in grid.slots}, text, text, text, text)
    assert render_crossword(puzzle, "pdf", layout=layout)[0].startswith(b"%PDF")
