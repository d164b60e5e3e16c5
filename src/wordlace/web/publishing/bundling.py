"""Joins a page's ES modules into one classic script, and its style sheets into one.

A browser refuses to load modules from file://, and users need not have Node.js. So each module is
wrapped in a function that returns its exports, after the modules that it imports. That is exact
for the subset of the syntax that the app uses: named imports, exported functions, classes and
constants, and no cycles. Anything else raises ValueError, which the tests would meet first.
"""

import functools
import posixpath
import re
from graphlib import TopologicalSorter
from importlib.resources import files

_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";\n', re.MULTILINE)
# It declares one name, or several as in `const [a, b]`.
_EXPORT = re.compile(
    r"^export ((?:const|class|(?:async )?function\*?) (\w+|\[[\w, ]+\]))", re.MULTILINE
)
_DOC_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)
# The last two would end an inline script, or stop its end from being seen.
_UNSUPPORTED = re.compile(r"^(?:import|export)\b|\bimport[.(]|</script|<!--", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";\n', re.MULTILINE)


def static_file(path: str) -> bytes:
    """The content of a file under static/."""
    return files("wordlace.web").joinpath("static", *path.split("/")).read_bytes()


@functools.cache
def bundle_script(entry: str) -> str:
    """The module at `entry`, a path under static/, with all that it imports."""
    sources: dict[str, str] = {}
    order: TopologicalSorter[str] = TopologicalSorter()
    pending = [entry]
    while pending:
        if (path := pending.pop()) not in sources:
            sources[path] = _DOC_COMMENT.sub("", _text(path))
            imported = [_resolve(path, target) for _, target in _IMPORT.findall(sources[path])]
            order.add(path, *imported)
            pending += imported
    modules = "".join(wrap_module(path, sources[path]) for path in order.static_order())
    return f'"use strict";\n{{\nconst modules = {{}};\n{modules}}}\n'


def wrap_module(path: str, source: str) -> str:
    """A statement that runs a module, and puts its exports in `modules[path]`."""

    def destructure(match: re.Match[str]) -> str:
        names = match[1].replace(" as ", ": ")
        return f'const {{{names}}} = modules["{_resolve(path, match[2])}"];\n'

    exports = ", ".join(names.strip("[]") for _, names in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(destructure, source))
    if found := _UNSUPPORTED.search(body):
        raise ValueError(f"{path} cannot be bundled: it has an unsupported {found[0]!r}.")
    return f'modules["{path}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'


@functools.cache
def bundle_style(entry: str) -> str:
    """The style sheet at `entry`, with each @import replaced by what it names."""
    return _STYLE_IMPORT.sub(lambda match: bundle_style(_resolve(entry, match[1])), _text(entry))


def _text(path: str) -> str:
    # A browser hashes an inline script after it has turned CRLF into LF.
    return static_file(path).decode().replace("\r\n", "\n")


def _resolve(importer: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), target))
