"""The encoding of all published data, which static/published/packing.js reverses.

It is JSON, gzipped, in base64. That is small, spoils nothing at a glance, and cannot be mistaken
for markup. It is not encryption.
"""

import base64
import gzip
import hashlib
import json
from collections.abc import Mapping

FORMAT_VERSION = 1


def pack(fields: Mapping[str, object]) -> str:
    """Encode `fields` and the format's version. Equal fields give equal text."""
    text = json.dumps({"version": FORMAT_VERSION, **fields}, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def digest(content: bytes) -> str:
    """A short name for some content."""
    return hashlib.sha256(content).hexdigest()[:12]
