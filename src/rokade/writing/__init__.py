"""Reports and PGN."""
