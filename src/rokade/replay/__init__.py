"""Plays the tokens of each game on a board, and notes what is wrong."""
