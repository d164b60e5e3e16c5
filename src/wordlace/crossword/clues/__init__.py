"""Solves a crossword from its clues, with models learned from a library of past ones."""
