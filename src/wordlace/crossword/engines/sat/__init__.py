"""The SAT engine. Only `solver` and `search` need python-sat."""
