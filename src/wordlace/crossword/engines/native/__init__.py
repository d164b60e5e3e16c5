"""The native engine, which drives the constraint solver in native/crossword/."""
