"""Decodes a file to text: unpacks gzip, detects the encoding with chardet, and unifies newlines."""

import io
import re
import zlib
from typing import BinaryIO, cast

from wordlace.errors import InputError
from wordlace.files.reading import AnyPath, display_name, read_bytes, read_limited

MAX_LINES = 10_000_000
# Large enough for every Times puzzle in one line of JSON.
MAX_LINE_BYTES = 64 * 2**20

# These are identified by a BOM or by strict validation. Any other encoding is a guess.
_CERTAIN_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
_GUESSED_ENCODINGS = {
    "cp1252": "Western European (cp1252)",
    "utf-16-le": "little-endian UTF-16",
    "utf-16-be": "big-endian UTF-16",
}
_SAMPLE_LENGTH = 1 << 16
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip or Office file. Unpack it, or save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "an Office file. Save it as CSV or plain text",
    b"{\\rtf": "rich text. Save it as plain text",
    b"%PDF-": "a PDF. Save it as plain text",
    b"\xfd7zXZ\x00": "packed with xz. Unpack it, or use gzip",
    b"bplist00": "a Safari web archive. Save the page as Page Source",
}


def read_text(path: AnyPath, warnings: list[str] | None = None, encoding: str | None = None) -> str:
    """Read a file, or standard input for "-", and `decode` it."""
    return decode(read_bytes(path), display_name(path), warnings, encoding=encoding)


def decode(
    data: bytes,
    name: str,
    warnings: list[str] | None = None,
    limit: int | None = None,
    encoding: str | None = None,
) -> str:
    """Return `data` as text, or raise InputError. A guessed encoding is noted in `warnings`.

    `limit` bounds the size after gzip. Give `encoding` for wordlace's own files, to skip chardet.
    """
    if data.startswith(b"\x1f\x8b"):
        data = gunzip(data, name, limit)
    for magic, description in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise InputError(f"{name} is {description}.")
    _check_line_lengths(data, name)
    encoding = encoding or _detect_encoding(data) or "utf-8"  # It may have control characters.
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{name} is not a text file, or is damaged. Save it as UTF-8 text.")
    if encoding == "cp1252" and _is_mostly_accents(text[:_SAMPLE_LENGTH]):
        raise InputError(f"{name} is in an unknown encoding. Save it as UTF-8.")
    if encoding in _GUESSED_ENCODINGS and not text.isascii() and warnings is not None:
        warnings.append(f"it is not UTF-8, and was read as {_GUESSED_ENCODINGS[encoding]}")
    # Concatenated files have a BOM at each join, and DOS files end with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise InputError(
            f"{name} has more than {MAX_LINES:,} lines, the limit. Split it, or trim it."
        )
    return text


def gunzip(data: bytes, name: str, limit: int | None) -> bytes:
    """Unpack gzipped data, or raise InputError if it is damaged or exceeds `limit` bytes."""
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


def _is_mostly_accents(text: str) -> bool:
    """Western text has more plain letters than accented ones. Cyrillic read as cp1252 does not."""
    return len(re.findall(r"[^\x00-\x7f]", text)) > len(re.findall("[A-Za-z]", text))


def _detect_encoding(data: bytes) -> str | None:
    """Return the codec that chardet finds for all of `data`, or None if it looks binary."""
    import chardet  # With its models, it takes about 150 ms to load.

    # Mask what chardet would mistake for a binary file: a first word that matches a file
    # signature (BMW, OTTO), and Ctrl-Z or Escape in a short file.
    masked = re.sub(rb"\A[A-Za-z]", b"x", data).replace(b"\x1a", b"x").replace(b"\x1b", b"x")
    candidates = [*_CERTAIN_ENCODINGS, *_GUESSED_ENCODINGS]
    return chardet.detect(
        masked, max_bytes=len(data) or 1, include_encodings=candidates, compat_names=False
    )["encoding"]
