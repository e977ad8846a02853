"""Cuts a line into the tokens of `game.lark`."""

import re
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from cython.cimports.rokade.buffer import Flag, Size

from rokade.notation.languages import words_in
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


def _closing_start() -> str:
    """Their first letters. Trying all closing words at each word would double the lexer's time."""
    phrases = "|".join(chain.from_iterable(words_in("closing").values())).lower()
    starts = sorted(set(re.findall(r"(?:^|[|(]|\)\?)([^\W\d]{1,3})(?![?*])", phrases)))
    return "|".join(
        f"[{first}{first.upper()}](?i:{'|'.join(start[1:] for start in group)})"
        for first, group in groupby(starts, key=lambda start: start[0])
    )


@cache
def _lexer() -> re.Pattern[str]:
    """Joins the terminals in Lark's order. Its own lexer takes several times as long."""
    names = [name.removeprefix("game.") for name in patterns() if name.startswith("game.")]
    # Each group that is entered slows `re` down, so the only ones are empty and come last.
    kinds = {name: f"<game.{name}>(?P<{name}>)" for name in names}
    closing = "|".join(kinds.pop(name) for name in names if name in CLOSING_WORDS)
    others = "|".join(kinds.values())
    return re.compile(expanded(f"(?:(?={_closing_start()})(?:{closing})|{others})<game.SPACING>?"))


def tokens_in(line: str, start: Size = 0) -> list[Token]:
    """`line` is decoded from the bytes at `start`."""
    tokens = []
    place: Size = 0
    is_ascii: Flag = line.isascii()
    for found in _lexer().finditer(line):
        kind = found.lastgroup or ""
        if kind not in _IGNORED:
            text = line[place : found.end(kind)]
            end: Size = start + (len(text) if is_ascii else byte_size(text))
            kind = "WORD" if kind in _WORDS else kind
            tokens.append(tuple.__new__(Token, (kind, text, start, end)))
        after: Size = found.end()
        start += after - place if is_ascii else byte_size(line[place:after])
        place = after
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
