"""File handling: user folders, size-limited reads, text decoding and atomic writes."""
