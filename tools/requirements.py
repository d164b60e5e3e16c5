"""Prints the requirements of one extra, since installing ".[extra]" would compile again.

The name `core` gives the package's own, and `build` those for compiling it.
"""

import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path


def requirements(extra: str, extras: dict[str, list[str]]) -> Iterator[str]:
    """Its own, and those of the extras that it includes."""
    for line in extras[extra]:
        if included := re.fullmatch(r"wordlace\[(.*)\]", line):
            for name in included[1].split(","):
                yield from requirements(name, extras)
        else:
            yield line


if __name__ == "__main__":
    settings = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
    groups = settings["project"]["optional-dependencies"] | {
        "core": settings["project"]["dependencies"],
        "build": settings["build-system"]["requires"],
    }
    print(*requirements(sys.argv[1], groups), sep="\n")
