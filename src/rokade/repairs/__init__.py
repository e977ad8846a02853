"""Searches for the slips that make a written game illegal."""
