"""The game: making boards, playing them, hints, ratings and difficulty.

Its design follows Letter Punk (jmajerus/letter-punk): it supports double letters, and rates a
solve against a reference solution that a well-read person could find, not the optimum.
"""
