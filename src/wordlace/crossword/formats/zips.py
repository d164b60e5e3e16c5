"""What a reader of zips must know about `zipfile`."""

import struct
import zipfile
import zlib

# It unpacks the other methods with no bound, however little is asked for.
SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

# What it raises for a zip that is damaged or locked.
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
