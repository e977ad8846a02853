"""Regular expressions derived from the grammars, for code that searches a text it has not read.

They are kept in the cache, so that a run on clean PGN need not import Lark. One that holds a whole
move is slow to compile, so do that where it is used, and not on import.
"""

import marshal
import re
from functools import cache
from typing import Any

from rokade.notation.cache import cached_bytes, notation_source

# The rules of move.lark whose moves name a square.
_WITH_SQUARE = ("piece_move", "pawn_push", "pawn_capture", "from_square")
_ESCAPE_OR_SET = r"\\u[0-9a-f]{4}|\\x[0-9a-f]{2}|\\.|\[(?:\\.|[^]])*]"


def _uncaptured(pattern: str) -> str:
    return re.sub(rf"({_ESCAPE_OR_SET})|\((?!\?)", lambda found: found[1] or "(?:", pattern)


def _of_rules(expansions: list[tuple[str, ...]], parser: Any) -> str:
    """Joins sequences of symbols, with what they begin with alike written once."""
    branches = []
    for first in dict.fromkeys(symbols[0] for symbols in expansions if symbols):
        inner = [
            tuple(one.name for one in rule.expansion)
            for rule in parser.rules
            if rule.origin.name == first
        ]
        head = (
            _of_rules(inner, parser)
            if inner
            else f"(?:{parser.get_terminal(first).pattern.to_regexp()})"
        )
        branches.append(
            head + _of_rules([rest[1:] for rest in expansions if rest[:1] == (first,)], parser)
        )
    return f"(?:{'|'.join(branches)}){'?' * (() in expansions)}" if branches else ""


def _derived(_: bytes) -> bytes:
    from rokade.notation.grammar import load_grammar

    moves, game = load_grammar("move"), load_grammar("game")
    terminals = sorted(
        game.terminals,
        key=lambda one: (-one.priority, -one.pattern.max_width, -len(one.pattern.value), one.name),
    )
    patterns = {f"game.{one.name}": one.pattern.to_regexp() for one in terminals}
    for name in ("move", "pgn", "position"):
        grammar = load_grammar(name)
        patterns |= {f"{name}.{one.name}": one.pattern.to_regexp() for one in grammar.terminals}
    patterns["move"] = _of_rules([("start",)], moves)
    patterns["square move"] = _of_rules([(rule,) for rule in _WITH_SQUARE], moves)
    return marshal.dumps({name: f"(?:{_uncaptured(regex)})" for name, regex in patterns.items()})


@cache
def patterns() -> dict[str, str]:
    """Returns the terminals, such as `move.FILE` and in Lark's order `game.NUMBER`, and `move`."""
    return dict(marshal.loads(cached_bytes("patterns", notation_source(), _derived)))


def _in_bytes(found: re.Match[str]) -> str:
    """A set or a repeated character that is not ASCII is several bytes."""
    if found[0].isascii():
        return found[0]
    if not found[0].startswith("["):
        return f"(?:{found[0]})"
    inner = re.sub(
        r"([^\0-\x7f])-([^\0-\x7f])",
        lambda span: "".join(map(chr, range(ord(span[1]), ord(span[2]) + 1))),
        found[0],
    )
    plain = re.sub(r"[^\0-\x7f]", "", inner)
    others = [char for char in inner if not char.isascii()]
    return f"(?:{'|'.join([plain] * (plain != '[]') + others)})"


def expanded(template: str) -> str:
    """Fills in each `<name>` of `patterns`, and `<square>`."""
    known = patterns() | {"square": patterns()["move.FILE"] + patterns()["move.RANK"]}
    return re.sub(r"(?<!\?P)<([\w. ]+)>", lambda found: known[found[1]], template)


@cache
def pattern(template: str) -> re.Pattern[str]:
    return re.compile(expanded(template))


@cache
def byte_pattern(template: str) -> re.Pattern[bytes]:
    """Compiles it for a text in UTF-8."""
    return re.compile(
        re.sub(rf"{_ESCAPE_OR_SET}|[^\0-\x7f]", _in_bytes, expanded(template)).encode()
    )
