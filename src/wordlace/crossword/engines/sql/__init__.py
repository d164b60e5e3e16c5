"""Fills crosswords in a database: the words are tables, and each slot is a join."""
