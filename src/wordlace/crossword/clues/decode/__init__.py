"""Finds the most probable letters for a grid, given the model of each clue's answer."""
