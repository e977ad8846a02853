"""Reads web pages, PDF and other documents, each into the one form of `game/document.py`."""
