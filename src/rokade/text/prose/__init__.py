"""Writes down a game that has words among its moves, with its notes and result."""
