"""The Lark lane: typed scores, and PGN that is not well formed."""
