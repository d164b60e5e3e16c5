"""The compression methods that are safe to unpack, and the errors that `zipfile` raises."""

import struct
import zipfile
import zlib

# `zipfile` ignores the size of a read for other methods, so a zip bomb would fill memory.
SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

# A damaged or encrypted zip can raise any of these.
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)
