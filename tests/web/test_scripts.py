"""The pages' scripts, without a browser."""

import re
import subprocess
from importlib.resources import files
from pathlib import Path

from programs import find

STATIC = Path(str(files("wordlace.web"))) / "static"


def test_the_unit_tests_pass():
    tests = sorted(Path(__file__).with_name("js").glob("*.test.js"))
    command = [find("node", "nodejs"), "--test", *tests]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert tests
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_solve_view_imports_nothing_that_needs_a_server():
    page = STATIC / "crossword"
    scripts = [*page.glob("solve/*.js"), *page.glob("parts/*.js")]
    imported = {
        (script.parent / target).resolve()
        for script in scripts
        for target in re.findall(r'from "(.+?)"', script.read_text(encoding="utf-8"))
    }
    assert imported - set(scripts) == {STATIC / "common" / "dom.js"}
