"""The text notation for grids. It works on rows of cells, so that `Grid` can import it."""
