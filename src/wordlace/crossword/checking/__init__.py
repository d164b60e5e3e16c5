"""Reads a crossword as an editor would. `checker.py` is the entry point."""
