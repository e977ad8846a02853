"""Reads what people write: typed scores, prose, and PGN that is not well formed."""
