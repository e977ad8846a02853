"""Tables in which each row is a game."""
