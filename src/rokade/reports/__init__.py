"""Lays out diagnostics for a terminal, as JSON Lines and as a page."""
