"""Cuts a line into the tokens of `game.lark`."""

import re
from functools import cache
from typing import NamedTuple

from cython.cimports.rokade.buffer import Flag, Size

from rokade.notation.patterns import expanded, patterns

CLOSING_WORDS = frozenset({"RESIGNS", "WINS", "DRAW", "MATE", "STALEMATE"})
ENDINGS = CLOSING_WORDS | {"RESULT"}
_IGNORED = frozenset({"SPACING", "SEPARATOR", "EMPHASIS"})
_WORDS = frozenset({"SPACED_CASTLING", "DESCRIPTIVE", "NUMERIC"})


class Token(NamedTuple):
    """Its places are byte offsets into the block. A move is of the kind WORD."""

    kind: str
    text: str
    start: int
    end: int


NO_TOKEN = Token("", "", -1, -1)


@cache
def _lexer() -> re.Pattern[str]:
    """Joins the terminals in Lark's order. Its own lexer takes several times as long."""
    names = [name.removeprefix("game.") for name in patterns() if name.startswith("game.")]
    # Each group that is entered slows `re` down, so the only ones are empty and come last.
    kinds = "|".join(f"<game.{name}>(?P<{name}>)" for name in names)
    return re.compile(expanded(f"(?:{kinds})<game.SPACING>?"))


def tokens_in(line: str, start: Size = 0) -> list[Token]:
    """`line` is decoded from the bytes at `start`."""
    tokens = []
    is_ascii: Flag = line.isascii()
    for found in _lexer().finditer(line):
        kind = found.lastgroup or ""
        if kind not in _IGNORED:
            text = line[found.start() : found.end(kind)]
            end: Size = start + (len(text) if is_ascii else byte_size(text))
            kind = "WORD" if kind in _WORDS else kind
            tokens.append(tuple.__new__(Token, (kind, text, start, end)))
        start += len(found[0]) if is_ascii else byte_size(found[0])
    return tokens


def byte_size(text: str) -> int:
    return len(text.encode(errors="surrogateescape"))


def value_of(number: Token) -> int:
    return int(number.text.rstrip(":"))


def outside_brackets(tokens: list[Token]) -> list[Token]:
    outside = []
    depth: Size = 0
    for token in tokens:
        if token[0] in ("OPEN", "CLOSE"):
            depth = max(0, depth + (1 if token[0] == "OPEN" else -1))
        elif not depth:
            outside.append(token)
    return outside
