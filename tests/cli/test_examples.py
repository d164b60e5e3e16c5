"""The commands shown in the docs and in --help work as they are written."""

import csv
import doctest
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import examples
from clue_cases import PUZZLE, TABLE
from examples import ROOT
from fill_cases import DAILY
from wordlace.cli.app import app
from wordlace.crossword import ClueLibrary, read_crossword, write_crossword

DOCS = "\n".join(page.read_text(encoding="utf-8") for page in sorted(ROOT.glob("docs/*.md")))
TRANSCRIPTS = re.findall(r"^\$ wordlace (.*)\n((?:(?![$`]).*\n)*)", DOCS, re.MULTILINE)


@pytest.mark.parametrize(("command", "output"), TRANSCRIPTS, ids=[line for line, _ in TRANSCRIPTS])
def test_transcripts_in_the_docs(cli, command, output):
    assert cli(*shlex.split(command)).stdout == output


COMMANDS = app.list_commands(None)
SUBCOMMANDS = [
    "words search",
    *(f"crossword {name}" for name in ("fill", "count", "suggest", "export", "words", "solve")),
    "crossword check",
    "crossword design",
    *(f"crossword clues {name}" for name in ("import", "search", "for", "sheet", "apply")),
]


@pytest.fixture
def files(times, day, tmp_path, monkeypatch, few_listed):
    """A folder with every file that an example names."""
    monkeypatch.chdir(tmp_path)
    Path("boards.txt").write_text("mrf-sna-opu-gci\n", encoding="utf-8")
    Path("my-list.txt").write_text("forums\nscraping\n", encoding="utf-8")
    Path("grid.txt").write_text("...\n...\n...\n", encoding="utf-8")
    Path("corner.txt").write_text("SPA\n...\n...\n", encoding="utf-8")
    Path("daily.txt").write_text(DAILY, encoding="utf-8")
    Path("puzzle.json").write_text(json.dumps(day), encoding="utf-8")
    Path("clues.tsv").write_text(TABLE, encoding="utf-8")
    Path("my-puzzles").mkdir()
    for name in ("puzzle.puz", "monday.puz", "my-puzzles/monday.puz"):
        write_crossword(PUZZLE, name)
    shutil.make_archive("2023", "zip", "my-puzzles")


@pytest.mark.parametrize(
    "command", ["", *sorted(set(COMMANDS) - {"completion", "crossword", "serve"}), *SUBCOMMANDS]
)
def test_examples_in_help(cli, command, files):
    if command in ("crossword solve", "crossword clues search"):
        ClueLibrary().add("clues.tsv")
    text = cli(*command.split(), "--help").stdout.partition("Examples:")[2]
    lines = re.findall(r"^ *wordlace (.*?)(?:  .*)?$", text, re.MULTILINE)
    assert lines
    for line in lines:
        cli(*shlex.split(line))


# The examples that need a server are run beside it, in the tests of the web app, SQL and clusters.
# The guide needs its reader to write files midway, so it too has a test of its own.
PAGES = [page for page in examples.PAGES if page not in ("docs/cluster.md", "docs/guide.md")]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "\nwordlace " in "\n".join(["", *examples.blocks(page, "sh")])],
)
def test_examples_in_the_docs(cli, page, files):
    for line in examples.commands(page):
        if "postgresql://" not in line:
            examples.run(cli, line)


def write_clues(path):
    with open(path, encoding="utf-8-sig") as sheet:
        heading, *rows = csv.reader(sheet)
    clued = [[*row[:2], f"Hint number {at}", *row[3:]] for at, row in enumerate(rows)]
    with open(path, "w", encoding="utf-8", newline="") as sheet:
        csv.writer(sheet).writerows([heading, *clued])


@pytest.mark.slow
def test_following_the_guide(cli, files):
    [mini] = examples.blocks("docs/guide.md", "text")
    Path("mini.txt").write_text(mini, encoding="utf-8")
    for line in examples.commands("docs/guide.md"):
        if "clues apply" in line:
            write_clues("weather.csv")
        examples.run(cli, line)
    puzzle = read_crossword("clued.ipuz")
    assert (puzzle.title, puzzle.author) == ("Wild Weather", "A. Setter")
    assert "SNOWLEOPARD" in puzzle.entries.values()
    assert puzzle.clues.keys() == puzzle.entries.keys()
    assert read_crossword("mini.puz").entries["1D"] == "BOARD"
    for name in ("boards.pdf", "puzzle.pdf", "manuscript.pdf"):
        assert Path(name).read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "page", [page for page in examples.PAGES if examples.blocks(page, "pycon")]
)
def test_the_python_in_the_docs(page):
    text = "\n".join(examples.blocks(page, "pycon"))
    sessions = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(sessions)
    assert (failed, bool(attempted)) == (0, True)


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", examples.PAGES)
def test_the_links_in_the_docs_lead_somewhere(name):
    page = ROOT / name
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)" ]+)', page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize(
    ("page", "language"), [("docs/crosswords.md", "json"), ("docs/crossword-formats.md", "text")]
)
def test_the_grids_in_the_docs_are_read(cli, write, page, language):
    grids, words = examples.blocks(page, language), write("cat", "list")
    assert grids
    for grid in grids:
        assert cli("crossword", "export", write(grid), "--format", "sql", "--words", words).stdout
