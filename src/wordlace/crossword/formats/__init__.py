"""Crossword file formats, one in each module. `files` picks one, and imports only that one."""
