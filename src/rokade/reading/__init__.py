"""From files to blocks of whole games, and from their text to tokens."""
