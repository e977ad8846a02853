"""Decides where a game ends: blindly in bytes, in a typed score, and in running text."""
