"""Puts the findings of replay into words."""
