import os
import subprocess
import sys
from pathlib import Path

import pytest

from programs import posix_only

XD = (
    "Title: Pets\nSpecial: circle\n\n\ncAT\nA#O\nBEE\n\n\n"
    "A1. Pet ~ CAT\nA3. Drone ~ BEE\n\nD1. Taxi ~ CAB\nD2. Digit ~ TOE\n"
)


@pytest.fixture
def convert(cli):
    return lambda *args, **settings: cli("crossword", "convert", *map(str, args), **settings)


@pytest.fixture
def source(write):
    return write(XD, "pets.xd")


def test_a_chain_of_conversions_changes_nothing(convert, source, tmp_path):
    for name in ("a.puz", "b.ipuz", "c.jpz"):
        assert convert(source, tmp_path / name).output == ""
        source = tmp_path / name
    piped = convert(source, "-", "--format", "acrosslite").stdout_bytes
    piped = convert("-", "-", "--format", "puz", input=piped).stdout_bytes
    assert convert("-", "-", "--format", "xd", input=piped).stdout == XD


def test_warnings_go_to_standard_error(convert, source):
    result = convert(source, "-")
    assert result.stdout == "CAT\nA#O\nBEE\n"
    assert result.stderr == "Warning: a text grid cannot hold the clues, title, circles.\n"


def test_blank_leaves_no_answer(convert, source):
    assert convert(source, "-", "--blank").stdout == "...\n.#.\n...\n"
    picture = convert(source, "-", "--blank", "--format", "svg").stdout
    assert (">Taxi<" in picture, "<circle" in picture, ">B<" in picture) == (True, True, False)


def test_accents_are_kept(convert):
    assert convert("-", "-", input="año").stdout == "AÑO\n"


def test_no_control_character_reaches_the_terminal(convert):
    text = XD.replace("Pets", "\x1b[2J") + "D9. \x1b[2J ~ X\n"
    result = convert("-", "-", "--format", "xd", input=text)
    assert "left out" in result.stderr
    assert "\x1b" not in result.stdout + result.stderr


@pytest.mark.parametrize("link", [None, pytest.param(os.symlink, marks=posix_only), os.link])
def test_the_input_is_replaced_only_by_force(convert, source, tmp_path, link):
    target = tmp_path / "link.xd" if link else source
    if link:
        link(source, target)
    assert "--force" in convert(source, target, "--blank", status=2).stderr
    assert Path(source).read_text(encoding="utf-8") == XD
    convert(source, target, "--blank", "--force")
    assert "CAT" not in Path(target).read_text(encoding="utf-8")


def test_redirected_input_is_protected_too(source):
    with open(source, encoding="utf-8") as file:
        command = [sys.executable, "-m", "wordlace", "crossword", "convert", "-", source]
        result = subprocess.run(command, stdin=file, capture_output=True, text=True)
    assert (result.returncode, "is the input" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("target", "message"),
    [("a.docx", "cannot tell a format"), ("no/a.puz", "does not exist"), (".", "is a folder")],
)
def test_a_bad_target_is_found_before_reading(convert, tmp_path, target, message):
    assert message in convert(tmp_path / "missing.xd", tmp_path / target, status=2).stderr


def test_a_bad_source_leaves_the_target_alone(convert, write):
    target = write("precious", "old.puz")
    assert "line 2" in convert(write("..\n.1"), target, status=2).stderr
    assert Path(target).read_text(encoding="utf-8") == "precious"
