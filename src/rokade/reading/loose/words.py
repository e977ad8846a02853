"""The tokens of `game.lark`, and what can be told from a few of them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

import lark
from lark import Token

from rokade.notation.grammar import load_grammar
from rokade.notation.spelling import Form, Spelling, read_spelling

CLOSING_WORDS = frozenset({"RESIGNS", "WINS", "DRAW", "MATE", "STALEMATE"})
DASHES = "-‐‑‒–—―−"
_DASH = re.compile(f"[{DASHES}]")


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
        text = "".join(_SIGNS.get(word.text.lower(), word.text) for word in words)
        return Word("WORD", text, words[0].start, words[-1].end)

    def aside(self, items: list[Any]) -> Aside:
        opening, *contents, closing = self.start(items)
        return Aside(opening, contents, closing)


_SIGNS = {
    "schaak": "+",
    "check": "+",
    "ch": "+",
    "en passant": "ep",
    "(e.p.)": "ep",
    "(ep)": "ep",
    "i.p.": "ep",
}


@cache
def _parser() -> lark.Lark:
    return load_grammar("game", transformer=_Builder())


def words_of(text: str, start: int, encoding: str) -> Iterator[Word]:
    """`text` is one line at most, decoded from the bytes at `start`."""
    done = 0
    # Lark.lex would build its scanner anew for each line.
    lexer = _parser().parse_interactive(text).lexer_thread
    for token in lexer.lex(None):  # type: ignore[no-untyped-call]
        assert token.start_pos is not None and token.end_pos is not None
        start += len(text[done : token.start_pos].encode(encoding, "surrogateescape"))
        end = start + len(token.encode(encoding, "surrogateescape"))
        yield Word(token.type, token.value, start, end)
        start, done = end, token.end_pos


def parse_words(words: Iterable[Word]) -> list[Any]:
    """Words and `Aside`s. The brackets must be balanced."""
    parser = _parser().parse_interactive()
    for word in words:
        token = Token(word.type, "")
        token.value = word
        parser.feed_token(token)
    items: list[Any] = parser.feed_token(Token("$END", ""))
    return items


def spelling_of(text: str) -> Spelling | None:
    return read_spelling(text if text.isalnum() else "".join(text.split()))


def value_of(number: Word) -> int:
    return int(number.text.rstrip(":"))


def halves_of(word: Word) -> tuple[str, str, str] | None:
    """The two moves in "Pf3-Pc6", and the dash between them."""
    for dash in _DASH.finditer(word.text[:40]):
        first, second = word.text[: dash.start()], word.text[dash.end() :]
        if spelling_of(first) and spelling_of(second):
            return first, dash[0], second
    return None


def is_unknown_word(word: Word) -> bool:
    if word.type == "WORD":
        return not spelling_of(word.text) and not halves_of(word)
    return word.type in ("FIGURE", "STRAY")


def is_clear_move(word: Word) -> bool:
    """A move that is not also an everyday word, as "de" is."""
    if word.type != "WORD":
        return False
    spelling = spelling_of(word.text)
    return spelling.form is not Form.RANKLESS if spelling else bool(halves_of(word))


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
    """Whether one slip of the pen separates `text` from a move."""
    if not 2 <= len(text) <= 8 or text.isdigit() or re.fullmatch("[a-z]+", text):
        return False
    if re.search("[a-h][1-8]|[A-Z]\\d$", text) and len(text) > 2:
        return True
    return any(
        is_clear_move(Word("WORD", text[:place] + filler + text[place + 1 :], 0, 0))
        for place in range(len(text) + 1)
        for filler in ("e", "4", "0", "")
    )


def result_in(text: str) -> str | None:
    """The standard spelling of the one result that `text` holds."""
    words = list(islice(words_of(text, 0, "utf-8"), 2))
    if len(words) != 1:
        return None
    if words[0].type == "DRAW" or words[0].text == "=":
        return "1/2-1/2"
    return standard_result(words[0].text) if words[0].type == "RESULT" else None


def standard_result(text: str) -> str:
    if text == "*":
        return text
    if set(text) & set("25½"):
        return "1/2-1/2"
    return "1-0" if text[0] == "1" else "0-1"
