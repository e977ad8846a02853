"""Cuts bytes into tags, comments and runs of words, before anything is known of their game."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from rokade.game.headers.tags import KNOWN_TAGS
from rokade.limits import MAX_LOOSE_WORDS
from rokade.text.boundaries import FIRST_MOVE, LONGEST_TAG_NAME, TAG_START, likely_boundary
from rokade.text.words import (
    CLOSING_WORDS,
    Word,
    is_clear_move,
    is_miswritten_move,
    is_unknown_word,
    without_asides,
    words_of,
    written_move,
)

_BOM = rb"\xef\xbb\xbf"
_QUOTE = rb"""(?:["']|\xe2\x80[\x9c-\x9e])"""
_NAME = rb"\[[ \t]*(?P<name>[A-Za-z0-9][\w+#=:-]{0,%d}+)[ \t]*" % (LONGEST_TAG_NAME - 1)
_TAGS = [
    re.compile(_NAME + rb'"(?P<value>(?:[^"\\\r\n]|\\[^\r\n])*+)"[ \t]*\]'),
    # Stray quotes or backslashes, or the quotes of a word processor.
    re.compile(_NAME + _QUOTE + rb"(?P<value>[^\r\n]*?)" + _QUOTE + rb"[ \t]*\]"),
    # A missing quote or bracket.
    re.compile(_NAME + rb'"(?P<value>[^\r\n]*?)"?\]?[ \t]{0,64}(?![^\r\n])'),
    # No quotes at all, which for other names could be a variation.
    re.compile(
        rb"\[(?P<name>(?i:%s))[ \t]+(?P<value>[^\]\r\n]*?)\"?\]"
        % "|".join(KNOWN_TAGS.values()).encode()
    ),
]
_TAG_STUB = re.compile(rb"(?<![^\r\n])\[(?:[A-Z][A-Za-z]{0,254} ?)?\Z")
# Within a comment these begin another game: tags and then a move, or for want of tags two moves.
_TAGGED_GAME = re.compile(
    rb'(?<=[\r\n])(?:%s[^\r\n]{0,4096}"\]\s{1,64}){1,64}(?=\d+\.)' % TAG_START
)
_TAGLESS_GAME = re.compile(rb"(?<=[\r\n])(?=%s\S*(?: \S+)? 2\.)" % FIRST_MOVE)
_BARE_LINE = re.compile(rb"(?<=[\r\n])(?:[A-Z]?(?:[a-h][1-8]){1,2} ){2}")
_SPACE = re.compile(rb"(?:\s|%s|\xc2\xa0)*+" % _BOM)
_LINE_END = re.compile(rb"\r\n?|\n")
_REST_OF_LINE = re.compile(rb"[^\r\n]*")
# A run ends where a comment, a tag or a first move could begin.
_RUN = re.compile(
    rb"""[^\r\n] (?: \([^()\r\n{;]{0,200}\)
        | (?!%s) (?!(?<=\s) (?i:%s)) [^\r\n{;] )*+"""
    % (TAG_START, FIRST_MOVE),
    re.VERBOSE,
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

    def __init__(self, text: bytearray, place: int, end: int) -> None:
        self.text = text
        self._start = self.place = place
        self.end = end
        self.has_tags = False
        self._words_left = MAX_LOOSE_WORDS

    def decode(self, start: int, end: int) -> str:
        return self.text[start:end].decode(errors="replace")

    def next_fragment(self, semicolon_is_comment: bool | None) -> Fragment | None:
        """With None, a semicolon is a separator if a move follows it."""
        gap = self._skip_space()
        start = self.place
        if start >= self.end:
            return None
        self._spend(1)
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
            words = list(islice(self._words(start, self.place), self._words_left + 1))
            self._spend(len(words))
        end = start + len(self.text[start : self.place].rstrip())
        return Fragment(start, end, gap, words, tag)

    def _spend(self, words: int) -> None:
        self._words_left -= words
        if self._words_left < 0:
            raise LimitError("loose-words", self.place)

    def _match(self, pattern: re.Pattern[bytes], start: int) -> int:
        found = pattern.match(self.text, start, self.end)
        return found.end() if found else start

    def _words(self, start: int, end: int) -> Iterator[Word]:
        return words_of(self.text[start:end].decode(errors="surrogateescape"), start)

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
                return TagLine(found["name"].decode(), found.span("value"), is_cut_off)
        if found := _TAG_STUB.match(self.text, self.place, self.end):
            self.place = found.end()
            return TagLine("", (self.place, self.place), is_cut_off=True)
        return None

    def _begins_comment(self, known: bool | None) -> bool:
        return not self._separates(self.place) if known is None else known

    def _separates(self, semicolon: int) -> bool:
        end = min(self._match(_RUN, semicolon), semicolon + 41)
        after = without_asides(list(self._words(semicolon + 1, end)))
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

    def next_game(self, fault: int, end: int) -> int | None:
        """Where to go on after a game that cannot be read to its end."""
        found = likely_boundary(self.text, fault, end, self.has_tags)
        if found or self.has_tags:
            return found
        # Without numbers and results, only a line's end can part games.
        line = _BARE_LINE.search(self.text, fault, end)
        return line.start() if line else None

    def _game_within(self, start: int, close: int) -> int | None:
        """A brace that a later game has too many may seem to close the comment."""
        found = _TAGGED_GAME.search(self.text, start, close)
        if not found and not self.has_tags and not _LINE_END.search(self.text, self._start, start):
            found = _TAGLESS_GAME.search(self.text, start, close)
        return found.start() if found else None

    def _brace_comment(self) -> list[Word]:
        """A comment runs to the first closing brace, unless that belongs to a later game."""
        start = self.place
        close = self.text.find(b"}", start, self.end)
        inner = self.text.find(b"{", start + 1, self.end if close < 0 else close)
        if close < 0 or inner >= 0:
            last = self.end if close < 0 else self.text.rfind(b"{", start, close)
            next_game = self.next_game(start, last)
        else:
            next_game = self._game_within(start, close)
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
