"""The commands shown in the docs and in --help work as they are written."""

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
from wordlace.crossword import ClueLibrary, write_crossword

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
    Path("boards.txt").write_text("mrf-sna-opu-gci\n")
    Path("my-list.txt").write_text("forums\nscraping\n")
    Path("grid.txt").write_text("...\n...\n...\n")
    Path("corner.txt").write_text("SPA\n...\n...\n")
    Path("daily.txt").write_text(DAILY)
    Path("puzzle.json").write_text(json.dumps(day))
    Path("clues.tsv").write_text(TABLE)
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
# The worked design needs its clues written midway, so it too has a test of its own.
PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted(ROOT.glob("docs/*.md")))]
PAGES = [page for page in PAGES if page not in ("docs/web.md", "docs/cluster.md", "docs/design.md")]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "\nwordlace " in "\n".join(["", *examples.blocks(page, "sh")])],
)
def test_examples_in_the_docs(cli, page, files):
    if page == "README.md":
        ClueLibrary().add("clues.tsv")
    for line in examples.commands(page):
        if "postgresql://" not in line:
            examples.run(cli, line)


@pytest.mark.parametrize(
    ("page", "language"), [("docs/crosswords.md", "json"), ("docs/crossword-formats.md", "text")]
)
def test_the_grids_in_the_docs_are_read(cli, write, page, language):
    grids, words = examples.blocks(page, language), write("cat", "list")
    assert grids
    for grid in grids:
        assert cli("crossword", "export", write(grid), "--format", "sql", "--words", words).stdout
