"""Says in words what is wrong with a game."""
