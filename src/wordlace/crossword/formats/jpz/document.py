"""Unzips and parses the XML of a .jpz or a .cfp, within limits."""

import io
import re
import zipfile
from html.entities import name2codepoint
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from wordlace.crossword.formats.source import MAX_BYTES, Source
from wordlace.crossword.formats.zips import SAFE_METHODS, ZIP_ERRORS
from wordlace.errors import InputError
from wordlace.files.text import decode

# The largest grid, with a style in each clue, needs half of these. A tag costs far more than text.
_MAX_TAGS = 200_000
# A real file nests fewer than ten levels. Nested clues would take quadratic time to read.
_MAX_DEPTH = 32


def parse_document(source: Source) -> Element:
    """The root element, with no namespace on any tag, since programs disagree on them."""
    is_zip = source.data.startswith(b"PK")
    text = decode(_unzip(source), source.name, source.warnings) if is_zip else source.text
    source.check_length(len(text))
    if re.match(r"(?i)\s*<(?:!doctype\s+)?html\b", text):
        raise source.error("it is a web page. Download the puzzle's own file, and give that.")
    if not text.lstrip().startswith("<"):
        raise source.error("it is a zip, but not a .jpz. Unpack it, and give one puzzle.")
    if text.count("<") > _MAX_TAGS:
        raise source.error("it has too many elements for a crossword. Check the path.")
    # HTML's entities, such as &nbsp;, are common in these files, though XML has none.
    text = re.sub(r"&(\w{1,9});", _numeric_entity, text.lstrip())
    try:
        root: Element = fromstring(text, forbid_dtd=True)
    except DefusedXmlException as error:
        raise source.error("it has a DOCTYPE, which no crossword needs. Remove that.") from error
    except ParseError as error:
        raise source.error(f"it is not valid XML ({error}). Get a fresh copy.") from error
    _check_depth(root, source)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _check_depth(root: Element, source: Source) -> None:
    level = [root]
    for _ in range(_MAX_DEPTH):
        level = [child for parent in level for child in parent]
    if level:
        raise source.error(f"its XML is more than {_MAX_DEPTH} elements deep. Get a fresh copy.")


def _numeric_entity(entity: re.Match[str]) -> str:
    return f"&#{name2codepoint[entity[1]]};" if entity[1] in name2codepoint else entity[0]


def _unzip(source: Source) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if not (member.filename.endswith("/") or member.filename.startswith("__MACOSX"))
            ]
            if len(members) > 1:
                members = [m for m in members if m.filename.lower().endswith((".xml", ".jpz"))]
            if len(members) != 1 or members[0].compress_type not in SAFE_METHODS:
                raise source.error("it is a zip, but not a .jpz. Unpack it, and give one puzzle.")
            with archive.open(members[0]) as member:
                data = member.read(MAX_BYTES + 1)
    except InputError:
        raise
    except ZIP_ERRORS as error:
        raise source.error("it is a damaged or locked zip. Get a fresh copy.") from error
    source.check_length(len(data))
    return data
