"""Moves as text: the letters of each language, spellings in, and SAN out."""
