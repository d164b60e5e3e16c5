"""The SQL engine and the script writer. The words are tables, and each slot is a join."""
