"""Lays out a crossword as shapes: its grid, its clues, and the pages that hold them."""
