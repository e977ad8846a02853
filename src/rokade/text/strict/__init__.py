"""Reads loose PGN and typed scores, in which every word among the moves counts."""
