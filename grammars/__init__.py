"""The Lark grammars and the table of piece letters."""
