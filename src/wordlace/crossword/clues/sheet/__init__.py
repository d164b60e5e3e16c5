"""The clue sheet: a table of slots, answers and clues, to be edited in a spreadsheet."""
