"""The first step: the tokens of `game.lark`, and what can be told from a few of them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

import lark
from lark import Token

from rokade.notation.grammar import load_grammar
from rokade.notation.written_move import Form, WrittenMove, parse_move, terminal

CLOSING_WORDS = frozenset({"RESIGNS", "WINS", "DRAW", "MATE", "STALEMATE"})
UNREAD_NOTATIONS = frozenset({"NUMERIC_NOTATION", "DESCRIPTIVE_NOTATION", "CYRILLIC_NOTATION"})
_UNKNOWN = UNREAD_NOTATIONS | {"FIGURE", "STRAY"}
# Without these, the grammar leaves each word as it is.
_BINDING = frozenset({"OPEN", "CAPTURE", "PROMOTION", "EN_PASSANT", "CHECK"})
DASHES = terminal("DASH").pattern.strip("[]")


class Word(NamedTuple):
    """A token. Its places are byte offsets into the block."""

    type: str
    text: str
    start: int
    end: int


class Aside(NamedTuple):
    """Something in brackets."""

    opening: Word
    contents: list[Any]
    closing: Word


class _Builder(lark.Transformer[Token, Any]):
    def start(self, items: list[Any]) -> list[Any]:
        return [item.value if isinstance(item, Token) else item for item in items]

    def move(self, parts: list[Token]) -> Word:
        words: list[Word] = [part.value for part in parts]
        if len(words) == 1:
            return words[0]
        text = "".join(map(as_sign, words))
        return Word("WORD", text, words[0].start, words[-1].end)

    def aside(self, items: list[Any]) -> Aside:
        opening, *contents, closing = self.start(items)
        return Aside(opening, contents, closing)


_RESULT_BY_POINTS: dict[tuple[float, ...], str] = {
    (1, 0): "1-0",
    (0, 1): "0-1",
    (0.5, 0.5): "1/2-1/2",
    (0.5,): "1/2-1/2",
}
# These are results only under a Result tag that has the same.
CONTEXT_RESULTS = {
    "0-0": "*",
    "O-O": "*",
    "-/-": "*",
    "--": "*",
    "+/-": "1-0",
    "+-": "1-0",
    "+--": "1-0",
    "-/+": "0-1",
    "-+": "0-1",
    "--+": "0-1",
}


def as_sign(word: Word) -> str:
    """A part of a move, as `move.lark` spells it."""
    if word.type == "EN_PASSANT":
        return "ep"
    if word.type == "CHECK" and word.text.isalpha():
        return "+"
    return word.text.strip("()") if word.type == "CAPTURE" else word.text


@cache
def _parser() -> lark.Lark:
    return load_grammar("game", transformer=_Builder())


@cache
def _lexer() -> re.Pattern[str]:
    """The grammar's terminals, in Lark's order. Its own lexer takes several times as long."""
    terminals = sorted(
        _parser().terminals,
        key=lambda one: (-one.priority, -one.pattern.max_width, -len(one.pattern.value), one.name),
    )
    # Each group that is entered slows `re` down, so the only ones are empty and come last.
    kinds = "|".join(
        f"(?:{_uncaptured(one.pattern.to_regexp())})(?P<{one.name}>)" for one in terminals
    )
    return re.compile(f"(?:{kinds})(?:{_parser().get_terminal('SPACING').pattern.to_regexp()})?")


def _uncaptured(pattern: str) -> str:
    escape_or_set = r"\\.|\[(?:\\.|[^]])*]"
    return re.sub(rf"({escape_or_set})|\((?!\?)", lambda found: found[1] or "(?:", pattern)


def words_of(text: str, start: int) -> Iterator[Word]:
    """`text` is one line at most, decoded from the bytes at `start`."""
    match, ignored, is_ascii = _lexer().match, _parser().lexer_conf.ignore, text.isascii()
    done, size = 0, len(text)
    while done < size:
        found = match(text, done)
        assert found and found.lastgroup
        kind, after = found.lastgroup, found.end()
        word = text[done : found.end(kind)]
        end = start + len(word if is_ascii else word.encode(errors="surrogateescape"))
        if kind not in ignored:
            yield Word("WORD" if kind == "SPACED_CASTLING" else kind, word, start, end)
        start += after - done if is_ascii else len(found[0].encode(errors="surrogateescape"))
        done = after


def parse_words(words: list[Word]) -> list[Any]:
    """Words and `Aside`s. The brackets must be balanced."""
    if _BINDING.isdisjoint([word.type for word in words]):
        return list(words)
    parser = _parser().parse_interactive()
    for word in words:
        token = Token(word.type, "")
        token.value = word
        parser.feed_token(token)
    items: list[Any] = parser.feed_token(Token("$END", ""))
    return items


@lru_cache(maxsize=1 << 14)
def written_move(text: str) -> WrittenMove | None:
    return parse_move(text if text.isalnum() else "".join(text.split()))


def value_of(number: Word) -> int:
    return int(number.text.rstrip(":"))


def halves_of(word: Word) -> tuple[str, str, str] | None:
    """The two moves in "Pf3-Pc6", and the dash between them."""
    if word.text.isalnum():
        return None
    for dash in terminal("DASH").finditer(word.text[:40]):
        first, second = word.text[: dash.start()], word.text[dash.end() :]
        if written_move(first) and written_move(second):
            return first, dash[0], second
    return None


def is_unknown_word(word: Word) -> bool:
    if word.type == "WORD":
        return not written_move(word.text) and not halves_of(word)
    return word.type in _UNKNOWN


def is_clear_move(word: Word) -> bool:
    """A move that is not also an everyday word, as "de" is."""
    if word.type != "WORD":
        return False
    written = written_move(word.text)
    return (
        written.form not in (Form.RANKLESS, Form.EITHER_SIDE) if written else bool(halves_of(word))
    )


def without_asides(words: list[Word]) -> list[Word]:
    outside, depth = [], 0
    for word in words:
        if word.type in ("OPEN", "CLOSE"):
            depth = max(0, depth + (1 if word.type == "OPEN" else -1))
        elif not depth:
            outside.append(word)
    return outside


@lru_cache(maxsize=4096)
def is_miswritten_move(text: str) -> bool:
    """Whether one slip of the writer separates `text` from a move."""
    if not 2 <= len(text) <= 8 or text.isdigit() or re.fullmatch("[a-zçé]+", text):
        return False
    if (
        re.search(terminal("FILE").pattern + terminal("RANK").pattern + r"|[A-Z]\d$", text)
        and len(text) > 2
    ):
        return True
    return any(
        is_clear_move(Word("WORD", text[:place] + filler + text[place + 1 :], 0, 0))
        for place in range(len(text) + 1)
        for filler in ("e", "4", "0", "")
    )


def result_in(text: str) -> str | None:
    """The standard spelling of the one result that `text` holds."""
    words = list(islice(words_of(text, 0), 2))
    if len(words) != 1 or text.strip() in CONTEXT_RESULTS:
        return CONTEXT_RESULTS.get(text.strip())
    if words[0].type == "DRAW" or words[0].text == "=":
        return "1/2-1/2"
    return standard_result(words[0].text) if words[0].type == "RESULT" else None


def standard_result(text: str) -> str:
    """A score that does not add up to one point, as a double forfeit's, has no result in PGN."""
    points = re.findall(r"1[/⁄]2|½|0[.,]5|[10O+]|(?<=:)[-–]|^[-–]", text)
    sides = [1.0 if side in "1+" else 0.0 if side in "0O-–" else 0.5 for side in points]
    return _RESULT_BY_POINTS.get(tuple(sides), "*")


def is_forfeit(result: str) -> bool:
    """Whether it says more than its standard spelling."""
    is_penalty = standard_result(result) == "*" and bool(re.search("[-–:]", result))
    return is_penalty or bool(re.search(r"\d\s?[RrFfK]|\+", result))
