"""How the games of a block lie in memory, and the ways to go through them."""
