"""Web pages, Markdown and Word files, each into the one form of `game/document.py`."""
