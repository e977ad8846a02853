"""Finds the games in a text without tags: where each begins and ends, and what was played."""
