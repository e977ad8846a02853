"""Moves as they are written: languages, spellings and SAN."""
