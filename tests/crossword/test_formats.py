"""What holds for every format: round trips, warnings, and no failure but an InputError."""

import contextlib
import gzip
import io
import random
import subprocess
import sys
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlace.crossword.formats.files import FORMATS, parse, read, render_crossword, write_crossword
from wordlace.crossword.formats.text import parse_grid
from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError

WITH_CLUES = ["puz", "acrosslite", "ipuz", "xd", "jpz", "cfp"]
READABLE = ["text", *WITH_CLUES]
SAMPLE = Crossword(
    parse_grid("CAT\nA#O\nB{EAGL}E").with_cells({(0, 1): Cell(letters="A", circled=True)}),
    {"1A": "Tom & <Jerry>", "3A": "Darwin's ship", "1D": "Hack", "2D": 'A "little" piggy'},
    title="Pets",
    author="Zoë",
    copyright="© Nobody",
    notes="One square is crowded.\n\nGood luck!",
)
# A PDF takes too long to write so often. test_pdf.py has its own random cases.
QUICK_FORMATS = [name for name in FORMATS if name != "pdf"]


def round_trip(crossword, format):
    data, warnings = render_crossword(crossword, format)
    loaded = parse(data, keep_accents=True)
    assert (loaded.format, loaded.warnings) == (format, ()) or warnings
    return loaded.crossword, warnings


@pytest.mark.parametrize("format", WITH_CLUES)
def test_everything_survives(format):
    assert round_trip(SAMPLE, format) == (SAMPLE, ())


@pytest.mark.parametrize("format", READABLE)
@pytest.mark.parametrize(
    "rows", ["...\n.#.\n...", "C..\n.#.\n..{ONE}", "КОТ\n.#.\nÉ.猫", "{0}{#}\n{-}{:}", ".", "#"]
)
def test_any_grid_survives(format, rows):
    crossword = Crossword(parse_grid(rows, keep_accents=True))
    if format == "acrosslite" and ":" in rows:
        with pytest.raises(InputError, match="cannot hold the rebus ':'"):
            render_crossword(crossword, format)
    else:
        back, warnings = round_trip(crossword, format)
        assert (back, len(warnings)) == (
            crossword,
            format == "puz" and "猫" in rows,
        )  # It needs 2.0.


CELLS = st.sampled_from(
    [Cell("block"), Cell("void"), Cell("outside"), Cell(allowed="AE")]
) | st.builds(
    Cell,
    letters=st.sampled_from(["", "", "A", "B", "Ж", "É", "猫", "7", "0", "#", "ONE", "A=B", "<&>"]),
    circled=st.booleans(),
    kind=st.just("open"),
    allowed=st.just(""),
)
FRAGMENTS = [*"aZ é’猫<>&~:#\\\n\r\0\x1b", "<i>", "&amp;", "<GRID>", "## Grid", "A1. ", "{/a/}"]
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=5).map("".join)


@st.composite
def crosswords(draw):
    width = draw(st.integers(1, 4))
    grid = Grid(tuple(draw(st.lists(st.tuples(*[CELLS] * width), min_size=1, max_size=4))))
    return Crossword(
        grid, {slot.name: draw(TEXTS) for slot in grid.slots}, *draw(st.tuples(*[TEXTS] * 4))
    )


def pattern(grid):
    return [[(cell.is_wall, cell.letters) for cell in row] for row in grid.rows]


@pytest.mark.parametrize("format", READABLE)
@settings(max_examples=settings.default.max_examples // 4)
@given(crossword=crosswords())
def test_nothing_is_lost_without_a_warning(format, crossword):
    back, warnings = round_trip(crossword, format)
    assert pattern(back.grid) == pattern(crossword.grid)
    if not warnings:
        assert back.grid == crossword.grid
        assert texts_of(back) == texts_of(crossword)


def texts_of(crossword):
    texts = {name: getattr(crossword, name) for name in ("title", "author", "copyright", "notes")}
    return {
        name: text.split() for name, text in {**crossword.clues, **texts}.items() if text.strip()
    }


def test_a_text_grid_warns_of_all_that_it_drops():
    assert render_crossword(SAMPLE, "text") == (
        b"CAT\nA#O\nB{EAGL}E\n",
        ("a text grid cannot hold the clues, title, author, copyright, notes, circles",),
    )


@pytest.mark.parametrize("format", WITH_CLUES)
def test_only_a_text_grid_holds_constraints(format):
    back, warnings = round_trip(Crossword(parse_grid("[AE]*\n..")), format)
    assert back.grid == parse_grid("..\n..")
    assert ["letter sets" in warnings[0], "outside cells" in warnings[1]] == [True, True]


def mutate(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        junk = [b"", rng.randbytes(1), b"null", b"[]", b"{}", b"-1", b"999", b"\n", b'"', b"0"]
        data[at : at + rng.choice([0, 1, 1, 3, 20])] = rng.choice(junk)
    return bytes(data)


@pytest.mark.parametrize("format", [*READABLE, "unzipped"])
def test_damaged_files_give_a_crossword_or_an_input_error(format):
    data = render_crossword(SAMPLE, format.replace("unzipped", "jpz"))[0]
    if format == "unzipped":
        data = zipfile.ZipFile(io.BytesIO(data)).read("crossword.xml")
    rng = random.Random(format)
    for _ in range(2 * settings.default.max_examples):
        with contextlib.suppress(InputError):
            render_crossword(parse(mutate(data, rng)).crossword, rng.choice(QUICK_FORMATS))


@given(st.binary())
def test_any_bytes_give_a_crossword_or_an_input_error(data):
    with contextlib.suppress(InputError):
        parse(data)


@pytest.mark.parametrize("format", ["text", "acrosslite", "ipuz", "xd", "cfp"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_however_it_was_saved(format, encoding):
    data = render_crossword(SAMPLE, format)[0]
    text = data.decode().replace("\n", "\r\n")
    assert parse(text.encode(encoding)).crossword == parse(data).crossword


@pytest.mark.parametrize("format", ["puz", "ipuz", "xd", "jpz", "cfp"])
def test_any_format_may_be_gzipped(format, tmp_path):
    write_crossword(SAMPLE, path := tmp_path / f"a.{format}.GZ")
    assert gzip.decompress(path.read_bytes()) == render_crossword(SAMPLE, format)[0]
    assert read(path) == (SAMPLE, format, ())


def test_reading_goes_by_content_and_writing_by_extension(tmp_path):
    write_crossword(SAMPLE, tmp_path / "a.IPUZ")
    write_crossword(SAMPLE, tmp_path / "b.puz", format="xd")
    assert read(tmp_path / "a.IPUZ") == (SAMPLE, "ipuz", ())
    assert read(tmp_path / "b.puz") == (SAMPLE, "xd", ())
    with pytest.raises(InputError, match="cannot tell a format"):
        write_crossword(SAMPLE, tmp_path / "c.docx")
    with pytest.raises(InputError, match="'docx' is not a format"):
        render_crossword(SAMPLE, "docx")


@pytest.mark.parametrize("format", READABLE)
def test_accents_fold_unless_kept(format):
    data = render_crossword(Crossword(parse_grid("ÉÑ", keep_accents=True)), format)[0]
    assert parse(data).crossword.grid == parse_grid("EN")


def test_svg_has_numbers_and_clues_and_keeps_text_as_text():
    data, warnings = render_crossword(replace(SAMPLE, title="<script>\x1b&"), "svg")
    picture = ElementTree.fromstring(data)
    texts = [element.text for element in picture.iterfind("{*}text")]
    assert {"<script>&", "Tom & <Jerry>", "ACROSS", "DOWN", "3", "EAGL", "© Nobody"} <= set(texts)
    assert len(picture.findall("{*}circle")) == 1
    assert warnings == ("control characters in its text were left out",)


def test_svg_wraps_long_clues_and_loses_none_of_them():
    data, _ = render_crossword(replace(SAMPLE, clues={"1A": "word " * 40 + "猫" * 40}), "svg")
    texts = [element.text for element in ElementTree.fromstring(data).iterfind("{*}text")]
    assert ("".join(texts).count("word"), "".join(texts).count("猫")) == (40, 40)
    assert max(map(len, texts)) < 70


def test_a_text_grid_loads_no_other_format():
    code = (
        "import sys; from wordlace.crossword.formats.files import parse; parse(b'..');"
        "print(*{'puz', 'json', 'wordlace.crossword.formats.zips', 'xml', 'html'}"
        " & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
