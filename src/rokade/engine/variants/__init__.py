"""Lichess's seven variants. `engine.py` plays them all, and a file for each says how it differs."""
