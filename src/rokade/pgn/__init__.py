"""PGN in and out: the compiled scanner, and the one writer."""
