"""What can be told from a token or a few, and the brackets that `game.lark` finds among them."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

import lark
from lark import Token

from rokade.notation.grammar import load_grammar
from rokade.notation.patterns import expanded, pattern
from rokade.notation.written_move import Form, WrittenMove, parse_move
from rokade.text.tokens import Word, words_of

CLOSING_WORDS = frozenset({"RESIGNS", "WINS", "DRAW", "MATE", "STALEMATE"})
_UNKNOWN = frozenset({"FIGURE", "STRAY"})
# Without these, the grammar leaves each word as it is.
_BINDING = frozenset({"OPEN", "CAPTURE", "PROMOTION", "EN_PASSANT", "CHECK"})
DASHES = expanded("<move.DASH>").removeprefix("(?:[").removesuffix("])")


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
    if word.type == "CHECK" and word.text.strip("(")[0].isalpha():
        return "+"
    return word.text.strip("()") if word.type == "CAPTURE" else word.text


@cache
def _parser() -> lark.Lark:
    return load_grammar("game", transformer=_Builder())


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


@lru_cache(maxsize=1 << 16)
def written_move(text: str) -> WrittenMove | None:
    return parse_move(text) or (None if text.isalnum() else parse_move("".join(text.split())))


def value_of(number: Word) -> int:
    return int(number.text.rstrip(":"))


@lru_cache(maxsize=1 << 14)
def halves_of(text: str) -> tuple[str, str, str] | None:
    """Returns the two moves in "Pf3-Pc6" or "e4/e5", and the sign between them."""
    for sign in () if text.isalnum() else pattern("<move.DASH>|/").finditer(text[:40]):
        first, second = text[: sign.start()], text[sign.end() :]
        if written_move(first) and written_move(second):
            return first, sign[0], second
    return None


def is_unknown_word(word: Word) -> bool:
    if word.type == "WORD":
        return not written_move(word.text) and not halves_of(word.text)
    return word.type in _UNKNOWN


def is_clear_move(word: Word) -> bool:
    """A move that is not also an everyday word, as "de" is."""
    return word.type == "WORD" and is_clear_text(word.text)


@lru_cache(maxsize=1 << 16)
def is_clear_text(text: str) -> bool:
    written = written_move(text)
    return (
        written.form not in (Form.RANKLESS, Form.EITHER_SIDE) if written else bool(halves_of(text))
    )


def without_asides(words: list[Word]) -> list[Word]:
    outside, depth = [], 0
    for word in words:
        if word.type in ("OPEN", "CLOSE"):
            depth = max(0, depth + (1 if word.type == "OPEN" else -1))
        elif not depth:
            outside.append(word)
    return outside


@lru_cache(maxsize=1 << 16)
def is_miswritten_move(text: str) -> bool:
    """Whether one slip of the writer separates `text` from a move."""
    if not 2 <= len(text) <= 8 or text.isdigit() or re.fullmatch("[a-zçé]+", text):
        return False
    if len(text) > 2 and pattern(r"<square>|[A-Z]\d$").search(text):
        return True
    fillers = ("e", "4", "0", "")
    near = (
        text[:place] + own + text[place + 1 :] for place in range(len(text) + 1) for own in fillers
    )
    is_move = pattern("<move>").fullmatch
    return any(is_clear_text(own) for own in near if is_move(own) or not own.isalnum())


def result_in(text: str) -> str | None:
    """The standard spelling of the one result that `text` holds."""
    words = words_of(text[:200], 0)
    if len(words) != 1 or text.strip() in CONTEXT_RESULTS:
        return CONTEXT_RESULTS.get(text.strip())
    if words[0].type == "DRAW" or words[0].text == "=":
        return "1/2-1/2"
    return standard_result(words[0].text) if words[0].type == "RESULT" else None


def standard_result(text: str) -> str:
    """A score that does not add up to one point, as a double forfeit's, has no result in PGN."""
    points = re.findall(r"1[/⁄]2|½|0[.,]50?|[10O+]|(?<=:)[-–]|^[-–]", text)
    sides = [1.0 if side in "1+" else 0.0 if side in "0O-–" else 0.5 for side in points]
    return _RESULT_BY_POINTS.get(tuple(sides), "*")


def is_forfeit(result: str) -> bool:
    """Whether it says more than its standard spelling."""
    is_penalty = standard_result(result) == "*" and bool(re.search("[-–:]", result))
    return is_penalty or bool(re.search(r"\d\s?[RrFfK]|\+", result))
