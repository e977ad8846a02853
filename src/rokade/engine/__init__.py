"""The rules of chess. Knows no language and no file."""
