"""Reads past clues from puzzles, tables and zips, and stores them in SQLite."""
