"""Cuts bytes into tags, comments and runs of words, before anything is known of their game."""

import re
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from rokade.game.headers.tags import KNOWN_TAGS
from rokade.notation.patterns import byte_pattern
from rokade.text.boundaries import (
    FIRST_MOVE,
    LONGEST_TAG_NAME,
    TAG_START,
    after_broken_game,
    game_within_comment,
)
from rokade.text.glued import words_between
from rokade.text.tokens import Word, with_numeric_moves
from rokade.text.words import (
    CLOSING_WORDS,
    is_clear_move,
    is_miswritten_move,
    is_unknown_word,
    without_asides,
    written_move,
)

_BOM = rb"\xef\xbb\xbf"
_QUOTE = rb"""(?:["']|\xe2\x80[\x9c-\x9e])"""
_NAME = rb"\[[ \t]*(?P<name>[A-Za-z0-9][\w+#=:-]{0,%d}+)[ \t]*" % (LONGEST_TAG_NAME - 1)
_TAGS = [
    re.compile(_NAME + rb'"(?P<value>(?:[^"\\\r\n]|\\[^\r\n])*+)"[ \t]*\]'),
    # Stray quotes or backslashes, or the quotes of a word processor.
    re.compile(_NAME + _QUOTE + rb"(?P<value>[^\r\n]*?)" + _QUOTE + rb"[ \t]*\]"),
    # Spaces in its name, which are left out.
    re.compile(rb'\[(?P<name>[A-Za-z]\w{0,60}(?: [A-Za-z]\w{0,60}){1,3}) "(?P<value>[^"\r\n]*)"\]'),
    # A missing quote or bracket.
    re.compile(_NAME + rb'"(?P<value>[^\r\n]*?)"?\]?[ \t]{0,64}(?![^\r\n])'),
    # No quotes at all, which for other names could be a variation.
    re.compile(
        rb"\[(?P<name>(?i:%s))[ \t]+(?P<value>[^\]\r\n]*?)\"?\]"
        % "|".join(KNOWN_TAGS.values()).encode()
    ),
]
_TAG_STUB = re.compile(rb"(?<![^\r\n])\[(?:[A-Z][A-Za-z]{0,254} ?)?\Z")
_SPACE = re.compile(rb"(?:\s|%s|\xc2\xa0)*+" % _BOM)
_LINE_END = re.compile(rb"\r\n?|\n")
_REST_OF_LINE = re.compile(rb"[^\r\n]*")
# A run ends where a comment, a tag or a first move could begin.
_RUN = byte_pattern(
    rf"[^\r\n](?:\([^()\r\n{{;]{{0,200}}\)|[^\r\n{{;(\[1]++|(?!{TAG_START})(?!(?<=\s)(?i:{FIRST_MOVE}))[(\[1])*+"
)


class Gap(IntEnum):
    """What separates a fragment from the one before it."""

    SAME_LINE = 0
    NEW_LINE = 1
    BLANK_LINE = 2


class TagLine(NamedTuple):
    name: str  # as written
    value: tuple[int, int]
    is_cut_off: bool  # the text ends inside it


class Fragment(NamedTuple):
    start: int
    end: int
    gap: Gap
    words: list[Word]
    tag: TagLine | None = None

    @property
    def is_comment(self) -> bool:
        return bool(self.words) and self.words[0].type == "COMMENT"


class LimitError(Exception):
    """Its arguments are the limit's reason and the place where it was passed."""


class Cutter:
    """Reads `text` from `place` up to `end`, a certain boundary or the end of the block."""

    def __init__(self, text: bytearray, place: int, end: int, cuts: list[int]) -> None:
        self.text = text
        self._start = self.place = place
        self.end = end
        self.has_tags = self._is_numeric = self._follows_number = False
        self._cuts = cuts

    def decode(self, start: int, end: int) -> str:
        return self.text[start:end].decode(errors="replace")

    def next_fragment(self, semicolon_is_comment: bool | None) -> Fragment | None:
        """With None, a semicolon is a separator if a move follows it."""
        gap = self._skip_space()
        start = self.place
        if start >= self.end:
            return None
        first = chr(self.text[start])
        tag = self._tag() if first == "[" else None
        if tag:
            self.has_tags = True
            words = []
        elif first == "{":
            words = self._brace_comment()
        elif first == ";" and self._begins_comment(semicolon_is_comment):
            words = self._line_comment(is_certain=bool(semicolon_is_comment))
        else:
            self.place = self._match(_RUN, start)
            words = self._words(start, self.place)
        end = start + len(self.text[start : self.place].rstrip())
        return Fragment(start, end, gap, words, tag)

    def _match(self, pattern: re.Pattern[bytes], start: int) -> int:
        found = pattern.match(self.text, start, self.end)
        return found.end() if found else start

    def _words(self, start: int, end: int) -> list[Word]:
        words = words_between(
            self.text[start:end].decode(errors="surrogateescape"), start, self._cuts
        )
        # A comment or the end of a line may part a move from its number.
        is_numbered = self._follows_number or (bool(words) and words[0].type == "NUMBER")
        if self._is_numeric or (self.has_tags and is_numbered and len(words) < 5):
            words = with_numeric_moves(words, is_in_score=True)
        self._follows_number = bool(words) and words[-1].type in ("NUMBER", "DOTS")
        for word in words:
            if word.type == "RESULT":
                self._is_numeric = False
            elif (
                word.type == "WORD" and word.text[0] > "9" and self.text[word.start] in b"12345678"
            ):
                self._is_numeric = True
        return words

    def _skip_space(self) -> Gap:
        line_ends = 0
        while True:
            start, self.place = self.place, self._match(_SPACE, self.place)
            line_ends += len(list(islice(_LINE_END.finditer(self.text, start, self.place), 2)))
            begins_line = self.place == 0 or self.text[self.place - 1] in b"\r\n\xbf"
            if not (begins_line and self.place < self.end and self.text[self.place] == ord("%")):
                return Gap(min(line_ends, 2))
            self.place = self._match(_REST_OF_LINE, self.place)
            line_ends -= line_ends > 0

    def _tag(self) -> TagLine | None:
        for pattern in _TAGS:
            # Only a well-formed tag may be long; the others are searched for the slow way.
            end = self.end if pattern is _TAGS[0] else min(self.end, self.place + 4096)
            if found := pattern.match(self.text, self.place, end):
                self.place = found.end()
                is_cut_off = not found[0].endswith(b"]") and self.place == self.end
                name = found["name"].decode().replace(" ", "")
                return TagLine(name, found.span("value"), is_cut_off)
        if found := _TAG_STUB.match(self.text, self.place, self.end):
            self.place = found.end()
            return TagLine("", (self.place, self.place), is_cut_off=True)
        return None

    def _begins_comment(self, known: bool | None) -> bool:
        return not self._separates(self.place) if known is None else known

    def _separates(self, semicolon: int) -> bool:
        end = min(self._match(_RUN, semicolon), semicolon + 41)
        after = without_asides(self._words(semicolon + 1, end))
        words = [word for word in after if word.type != "GLYPH"]
        if not words:
            return True
        first, *rest = words
        if first.text == "de" or (len(first.text) == 2 and is_unknown_word(first)):
            # A capture, a slip, or the first word of a sentence: what follows decides.
            return all(is_miswritten_move(word.text) for word in rest[:3] if is_unknown_word(word))
        return (
            first.type in {"NUMBER", "RESULT", "DOTS", *CLOSING_WORDS}
            or is_clear_move(first)
            or is_miswritten_move(first.text)
            or bool(written_move(first.text))
        )

    def _line_comment(self, is_certain: bool) -> list[Word]:
        start, self.place = self.place, self._match(_REST_OF_LINE, self.place)
        comment = Word(
            "COMMENT", "", start + 1, start + len(self.text[start : self.place].rstrip())
        )
        later = self.text.find(b";", start + 1, self.place)
        if is_certain or later < 0 or not self._separates(later):
            return [comment]
        return [comment, Word("BROKEN", "stray-text", comment.start, comment.end)]

    def _brace_comment(self) -> list[Word]:
        """A comment runs to the first closing brace, unless that belongs to a later game."""
        start = self.place
        close = self.text.find(b"}", start, self.end)
        inner = self.text.find(b"{", start + 1, self.end if close < 0 else close)
        if close < 0 or inner >= 0:
            last = self.end if close < 0 else self.text.rfind(b"{", start, close)
            next_game = after_broken_game(self.text, start, last, self.has_tags)
        else:
            is_one_line = not self.has_tags and not _LINE_END.search(self.text, self._start, start)
            next_game = game_within_comment(self.text, start, close, is_one_line)
        if next_game or close < 0:
            self.place = next_game or self.end
            return [Word("BROKEN", "unclosed-comment", start, start + 1)]
        self.place = close + 1
        comment = Word("COMMENT", "", start + 1, close)
        return (
            [comment, Word("BROKEN", "brace-in-comment", inner, inner + 1)]
            if inner >= 0
            else [comment]
        )
