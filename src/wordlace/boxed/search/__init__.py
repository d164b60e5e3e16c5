"""Searches for a solution. auto.py is the default, and methods/ has the textbook methods."""
