"""Cuts a line into the tokens of `game.lark`."""

from __future__ import annotations

import re
from functools import cache, lru_cache

import cython
from cython.cimports.rokade.buffer import Size

from rokade.notation.patterns import expanded, pattern, patterns

ENDINGS = frozenset({"RESULT", "RESIGNS", "WINS", "DRAW", "MATE", "STALEMATE"})
NUMBERING = ("NUMBER", "DOTS")
_IGNORED = frozenset({"SPACING", "SEPARATOR", "EMPHASIS"})
_WORDS = frozenset({"SPACED_CASTLING", "DESCRIPTIVE", "NUMERIC"})
# A move, its number or a word, which the lexer reads without a look past the next space
_ALONE = r"(?:[1-9]\d?\.{1,3})?(?:\w{0,4}<square>\+?)?,? ?|([A-Za-z][a-z]{0,20}[a-wyz]),? ?"
_PROMOTION = r"(?:=<move.LETTER>|(?<=[18])<move.LETTER>(?![a-hx]))?"
_CASTLING = "[O0]-[O0](?:-[O0])?"
_GLUED_MOVE = rf"(?:{_CASTLING}|.*?(?:<square>{_PROMOTION}|(?={_CASTLING})|$))[+#]?[!?]{{0,2}}"


class Token:
    """Its places are byte offsets into the block. A move is a WORD. It equals only itself."""

    def __init__(self, kind: str, text: str, start: Size, end: Size) -> None:
        self.kind, self.text, self.start, self.end = kind, text, start, end

    def changed(self, kind: str = "", text: str = "") -> Token:
        return Token(kind or self.kind, text or self.text, self.start, self.end)


NO_TOKEN = Token("", "", -1, -1)


@cache
def _lexer() -> re.Pattern[str]:
    """Joins the terminals in Lark's order. Its own lexer takes several times as long."""
    names = [name.removeprefix("game.") for name in patterns() if name.startswith("game.")]
    # Each group that is entered slows `re` down, so the only ones are empty and come last.
    kinds = "|".join(f"<game.{name}>(?P<{name}>)" for name in names)
    return re.compile(expanded(f"(?:{kinds})<game.SPACING>?"))


@cache
def _starts_of_phrases() -> set[str]:
    """The first three letters of each word in the grammar that has no space before it."""
    return {*re.findall("(?<![a-z ])[a-z]{1,3}", re.sub(r"\\.", "|", _lexer().pattern.lower()))}


@cython.cfunc
def _add_token(tokens: list[Token], line: str, place: Size, start: Size) -> int:
    found = _lexer().match(line, place)
    assert found and found.lastgroup
    if (kind := found.lastgroup) not in _IGNORED:
        kind, text = "WORD" if kind in _WORDS else kind, line[place : found.end(kind)]
        tokens.append(Token(kind, text, start, start + byte_size(text)))
    return found.end()


@lru_cache(maxsize=1 << 16)
def _tokens_alone(word: str) -> list[Token]:
    """Most words come again and again. Gives no tokens for one that needs its neighbours."""
    tokens, place, found = list[Token](), 0, pattern(_ALONE).fullmatch(word)
    is_alone = found and word.isascii() and (found[1] or "")[:3].lower() not in _starts_of_phrases()
    while is_alone and place < len(word):
        place = _add_token(tokens, word, place, place)
    return tokens


def tokens_in(line: str, start: Size = 0) -> list[Token]:
    """`line` is decoded from the bytes at `start`."""
    tokens: list[Token] = []
    place: Size = 0
    while place < len(line):
        after: Size = line.find(" ", place, place + 24) + 1 or min(len(line), place + 24)
        if not line.startswith((".", "…"), after) and (known := _tokens_alone(line[place:after])):
            for token in known:
                tokens.append(Token(token.kind, token.text, start + token.start, start + token.end))
            start += after - place
        else:
            after = _add_token(tokens, line, place, start)
            start += byte_size(line[place:after])
        place = after
    return tokens


def glued_tokens(line: str, start: int) -> list[Token]:
    """For moves that were copied without their spaces, as 1e4e52Nf3. Each ends at a square."""
    tokens = []
    for part in pattern(_GLUED_MOVE).findall(line):
        tokens += tokens_in(part, start)
        start += byte_size(part)
    return tokens


def byte_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="surrogateescape"))


def value_of(number: Token) -> int:
    return int(number.text.rstrip(":").replace("l", "1"))


def outside_brackets(tokens: list[Token]) -> list[Token]:
    outside = []
    depth: Size = 0
    for token in tokens:
        if token.kind in ("OPEN", "CLOSE"):
            depth = max(0, depth + (1 if token.kind == "OPEN" else -1))
        elif not depth:
            outside.append(token)
    return outside
