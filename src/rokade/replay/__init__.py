"""Plays the tokens of each game on a board, and records what it finds."""
