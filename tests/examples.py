"""The examples in the docs, as text and as commands to run."""

import re
import shlex
import subprocess
from pathlib import Path

from programs import find

ROOT = Path(__file__).parent.parent
PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted(ROOT.glob("docs/*.md")))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(f"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def commands(page, program="wordlace"):
    """The page's shell lines that start a program. There is at least one."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    chosen = [line for line in lines if line.startswith(f"{program} ")]
    assert chosen
    return chosen


def run(cli, line):
    """The output of a wordlace command, or of a pipeline that starts with one."""
    first, *others = (shlex.split(part, comments=True) for part in line.split(" | "))
    output = cli(*first[1:]).stdout
    for program, *arguments in others:
        output = subprocess.check_output(
            [find(program, program), *arguments], input=output, text=True
        )
    return output
