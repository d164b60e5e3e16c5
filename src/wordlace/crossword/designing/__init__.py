"""Grid design: placing entries and laying blocks, in each style."""
