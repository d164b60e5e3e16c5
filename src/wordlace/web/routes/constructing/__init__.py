"""The routes for crosswords, one file for each job, and what they share."""
