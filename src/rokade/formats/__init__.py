"""Turns each kind of input into blocks of whole games."""
