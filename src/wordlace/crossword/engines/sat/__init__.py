"""The SAT engine and the DIMACS writer. Only solver.py and engine.py need python-sat."""
