"""Games, moves and boards as Python objects."""
