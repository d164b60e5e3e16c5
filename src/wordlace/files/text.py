"""Turns bytes into text, however it was saved: gzip, a BOM, UTF-16, cp1252, any line end."""

import codecs
import io
import re
import zlib
from typing import BinaryIO, cast

from wordlace.errors import InputError
from wordlace.files.reading import AnyPath, name_of, read_bytes, read_limited

MAX_LINES = 10_000_000
# Room for every Times puzzle in one line of JSON.
MAX_LINE_BYTES = 64 * 2**20

_BOMS = (  # UTF-32 comes first: its little-endian mark starts with UTF-16's.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip or Office file. Unpack it, or save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "an Office file. Save it as CSV or plain text",
    b"{\\rtf": "rich text. Save it as plain text",
    b"%PDF-": "a PDF. Save it as plain text",
    b"\xfd7zXZ\x00": "packed with xz. Unpack it, or use gzip",
    b"bplist00": "a Safari web archive. Save the page as Page Source",
}
_SAMPLE = 1 << 16


def read_text(path: AnyPath) -> str:
    """A file's text, with line feeds for line ends."""
    return decode(read_bytes(path), name_of(path))


def decode(
    data: bytes, name: str, warnings: list[str] | None = None, limit: int | None = None
) -> str:
    """The text in `data`, with line feeds for line ends. A guess is noted in `warnings`."""
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data, name, limit)
    for magic, description in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise InputError(f"{name} is {description}.")
    _check_line_lengths(data, name)
    wide = _wide_encoding(data)
    try:
        text = data.decode(wide) if wide else _decode_narrow(data, name, warnings)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{name} is not a text file, or is damaged. Save it as UTF-8 text.")
    # Files that were joined end to end have a BOM at each seam, and DOS left a Ctrl-Z at the end.
    text = text.replace("\ufeff", "").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise InputError(
            f"{name} has more than {MAX_LINES:,} lines, the limit. Split it, or trim it."
        )
    return text


def _gunzip(data: bytes, name: str, limit: int | None) -> bytes:
    import gzip

    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            return read_limited(cast(BinaryIO, stream), name, limit)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged gzip file ({error}). Get a fresh copy.") from error


def _check_line_lengths(data: bytes, name: str) -> None:
    start = 0
    while (stop := start + MAX_LINE_BYTES + 1) <= len(data):
        start = 1 + max(data.rfind(b"\n", start, stop), data.rfind(b"\r", start, stop))
        if not start:
            raise InputError(
                f"{name} has a line of more than {MAX_LINE_BYTES >> 20} MB, the limit. "
                "Check that it is the right file."
            )


def _wide_encoding(data: bytes) -> str | None:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    # Without a BOM, UTF-16 shows in the zero byte of each ASCII character, if only of line ends.
    sample = data[:_SAMPLE]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    line_ends = sample.count(b"\n\0" if odd > even else b"\0\n")
    if even == odd or (max(even, odd) * 4 < len(sample) and line_ends * 2 <= sample.count(b"\n")):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decode_narrow(data: bytes, name: str, warnings: list[str] | None) -> str:
    """UTF-8, with any other bytes read as cp1252: a file edited on two systems holds both."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode(errors="surrogateescape")
    sample = text[:_SAMPLE]
    strays = len(re.findall("[\udcc0-\udcff]", sample))
    if strays > len(re.findall(r"[^\W\d]", sample)) and "\0" not in sample:
        # No Western language is mostly accents: this is Cyrillic or the like, in a code page.
        raise InputError(f"{name} is in an unknown encoding. Save it as UTF-8.")
    if warnings is not None:
        warnings.append("it is not UTF-8, and was read as Western European (cp1252)")
    if len(text) == len(data):  # None of it is UTF-8, and this is many times quicker.
        return data.decode("cp1252", errors="replace")
    cp1252 = bytes(range(128, 256)).decode("cp1252", errors="replace")
    return text.translate(dict(enumerate(cp1252, start=0xDC80)))
