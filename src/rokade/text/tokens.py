"""Cuts a line into the tokens of `game.lark`."""

from __future__ import annotations

from cython.cimports.rokade.buffer import Size

from rokade.notation.patterns import pattern, patterns

ENDINGS = frozenset({"RESULT", "RESIGNS", "WINS", "DRAW", "MATE", "STALEMATE"})
NUMBERING = ("NUMBER", "DOTS")
_IGNORED = frozenset({"SPACING", "SEPARATOR", "EMPHASIS"})
_WORDS = frozenset({"PLAIN_WORD", "SPACED_CASTLING", "DESCRIPTIVE", "NUMERIC"})
# The terminals in Lark's order. Its own lexer takes several times as long.
_NAMES = [name.removeprefix("game.") for name in patterns() if name.startswith("game.")]
# Each group that is entered slows `re` down, so the only ones are empty and come last.
_KINDS = "|".join(f"<game.{name}>(?P<{name}>)" for name in _NAMES)
_LEXER = f"(?:{_KINDS})<game.SPACING>?"


class Token:
    """Its places are byte offsets into the block. A move is a WORD. It equals only itself."""

    def __init__(self, kind: str, text: str, start: Size, end: Size) -> None:
        self.kind, self.text, self.start, self.end = kind, text, start, end

    def changed(self, kind: str = "", text: str = "") -> Token:
        return Token(kind or self.kind, text or self.text, self.start, self.end)


NO_TOKEN = Token("", "", -1, -1)


def tokens_in(line: str, start: Size = 0) -> list[Token]:
    """`line` is decoded from the bytes at `start`."""
    tokens = []
    for found in pattern(_LEXER).finditer(line):
        if (kind := found.lastgroup or "") not in _IGNORED:
            text = line[found.start() : found.end(kind)]
            text = text.replace("l", "1").replace("I", "1") if kind == "NUMBER" else text
            kind = "WORD" if kind in _WORDS else kind
            tokens.append(Token(kind, text, start, start + byte_size(text)))
        start += byte_size(found[0])
    return tokens


def byte_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="surrogateescape"))


def value_of(number: Token) -> int:
    return int(number.text.rstrip(":"))


def outside_brackets(tokens: list[Token]) -> list[Token]:
    outside = []
    depth: Size = 0
    for token in tokens:
        if token.kind in ("OPEN", "CLOSE"):
            depth = max(0, depth + (1 if token.kind == "OPEN" else -1))
        elif not depth:
            outside.append(token)
    return outside
