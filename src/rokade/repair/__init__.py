"""Proposes edits that make a miswritten game legal."""
