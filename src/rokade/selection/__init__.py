"""Decides which games are wanted."""
