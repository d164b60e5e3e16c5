"""Protects a stored text file that a later release wrote. Its first line names its format."""

import os
import re

from wordlace.errors import StorageError
from wordlace.files.reading import read_bytes

# Editing by hand may have put lines above it, or quotes round it.
_TITLE = re.compile(rb"# wordlace: [^\r\n]{0,200}\(format (\d{1,9})\)")


def check_writable(path: str, version: int) -> None:
    """Raise StorageError if the file at `path` names a format later than `version`."""
    # The title is ASCII, which UTF-16 pads with zeros. The rest need not be understood.
    data = read_bytes(path).replace(b"\0", b"") if os.path.isfile(path) else b""
    if (title := _TITLE.search(data)) and (stored := int(title[1])) > version:
        raise StorageError(
            f"{path} is from a newer wordlace: it has format {stored}, and this one writes "
            f"format {version}. Nothing was changed. Upgrade wordlace, or move the file away."
        )
