"""Shares out the lines between games, and reads the tags in them."""
