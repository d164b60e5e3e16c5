"""Grid design: patterns of blocks, and their symmetry."""
