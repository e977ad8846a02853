"""Cuts bytes into tags, comments, positions and lines of tokens, before any game is known."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from cython.cimports.rokade.text.tokens import Token

from rokade.game.headers.tags import KNOWN_TAGS
from rokade.game.model.transcript import TagPair
from rokade.notation.patterns import byte_pattern, pattern
from rokade.text.boundaries import FIRST_MOVE, NUMBERED_MOVE, game_within_comment, likely_boundary
from rokade.text.cues import CUES
from rokade.text.moves import with_numeric_moves
from rokade.text.positions import StartPosition
from rokade.text.spellings import has_clear_move, is_miswritten_move, is_unknown, written_move
from rokade.text.tokens import ENDINGS, NO_TOKEN, byte_size, outside_brackets, tokens_in, value_of

BLANK_LINE = re.compile(rb"\n[ \t\r]*\n|\r[ \t]*\r")
PARAGRAPH = re.compile(rb"(?:[^\r\n]++|(?!%s)[\r\n])*+\s*" % BLANK_LINE.pattern)  # and its gap
_KNOWN_NAME = rf"(?=\[(?i:{'|'.join(KNOWN_TAGS.values())})[ \t])"
_TAG = "<pgn.TAG>|<pgn.QUOTED_TAG>|<pgn.SPACED_TAG>|<pgn.OPEN_TAG>|<pgn.TAG_STUB>"
_LATER_TAG = f"{_TAG}|{_KNOWN_NAME}<pgn.UNQUOTED_TAG>"
_FIRST_TAG = rf"{_LATER_TAG}(?=\s*(?:[\[1]|\Z))"  # "[White resigns]" is none
_NAME_AND_VALUE = (
    r'\[[ \t]*(<pgn.TAG_NAME>(?:(?: \w+){1,3}(?= "))?|)[ \t]*<pgn.QUOTE>?'
    r'(.*?)(?:<pgn.QUOTE>?[ \t]{0,64}\]|")?[ \t]{0,64}'
)
_SPACE = r"(?:\s|\xef\xbb\xbf|\xc2\xa0|<pgn.ESCAPE>|(?<=\xbf)%[^\r\n]*)*+"
_RULE = r"(?:(?![-+=]/?[-+=]\W?\s|--\s)[-=_*#~+|: \t]{3,}|[-=–—─]{3,})"
# Up to where a comment, a tag or a first move could begin
_LINE = (
    r"[^\r\n](?:\([^()\r\n{;]{0,200}\)|[^\r\n{;(\[1]++"
    rf"|(?!<pgn.TAG_START>)(?!(?<=\s)(?i:{FIRST_MOVE}))[(\[1])*+"
)
_PROMOTION = r"(?:=<move.LETTER>|(?<=[18])<move.LETTER>(?![a-hx]))?"
_CASTLING = "[O0]-[O0](?:-[O0])?"
# For moves that were copied without their spaces, as 1e4e52Nf3. Each ends at a square.
_GLUED_MOVE = rf"(?:{_CASTLING}|.*?(?:<square>{_PROMOTION}|(?={_CASTLING})|$))[+#]?[!?]{{0,2}}"
# A long first move begins on rank 1 or 2, and something soon after can be no long move at all.
_GLUED_GAME = (
    r"1\.? ?<move.LETTER>?<move.FILE>[34](?=[!?]{0,2}<move.LETTER>?<square>)"
    r"(?=(?s:.){0,300}?[1-8+](?:<move.LETTER>|[1-9]\d?\.?[A-Za-z])(?:<move.CAPTURE>)?[a-h]?[1-8])"
)


class Gap(IntEnum):
    """What separates a segment from the one before it."""

    SAME_LINE = 0
    NEW_LINE = 1
    BLANK_LINE = 2


class Segment(NamedTuple):
    start: int
    end: int
    gap: Gap
    tokens: list[Token]
    tag: TagPair | None = None  # it has no tokens, but for a fault if the text ends inside it

    @property
    def is_comment(self) -> bool:
        return bool(self.tokens) and self.tokens[0].kind == "COMMENT"

    @property
    def begins_at_move_one(self) -> bool:
        kinds = [token.kind for token in self.tokens[:2]]
        return kinds[:1] == ["NUMBER"] and "DOTS" not in kinds and value_of(self.tokens[0]) == 1


class Segments:
    """Those from `start` up to `end`, read no further than they are asked for."""

    def __init__(
        self, text: bytearray, start: int, end: int, positions: list[StartPosition]
    ) -> None:
        self._text, self._end, self.positions = text, end, positions
        self.start = self._place = self._line_start = start
        self.kept: deque[Segment] = deque()  # those that have been read and not forgotten
        self._last = NO_TOKEN
        self._is_numeric = self._is_glued = False  # in this game
        self._square_brackets, self._has_tags = 0, False
        self.tags_at = end  # once the first tag has been read, where that begins

    def _match(self, template: str, start: int) -> int:
        found = byte_pattern(template).match(self._text, start, self._end)
        return found.end() if found else start

    def __iter__(self) -> Iterator[Segment]:
        """A rule across the page counts as a blank line."""
        text, gap = self._text, Gap.SAME_LINE
        while (start := self._match(_SPACE, self._place)) < self._end:
            if b"\n" in (space := text[self._place : start]) or b"\r" in space:
                gap = max(gap, Gap.BLANK_LINE if BLANK_LINE.search(space) else Gap.NEW_LINE)
                self._line_start = start
            segment = self._segment(start, gap)
            if start == self._line_start and self._match(_RULE, start) >= segment.end:
                gap = Gap.BLANK_LINE
            elif segment.tokens or segment.tag:
                self._last = segment.tokens[-1] if segment.tokens else NO_TOKEN
                self.kept.append(segment)
                yield segment
                gap = Gap.SAME_LINE

    def _segment(self, start: int, gap: Gap) -> Segment:
        first, index = self._text[start], bisect_left(self.positions, (start,))
        position = self.positions[index] if index < len(self.positions) else None
        if first == ord("[") and (tag := self._tag(start, gap)):
            return tag
        if position and position.start == start:
            self._place, tokens = position.end, [Token("POSITION", "", start, position.end)]
            tokens[0].position = position
        elif first == ord("{"):
            tokens = self._brace_comment(start)
            is_on_move = self._last.kind in ("GLYPH", "NAG") or has_clear_move([self._last])
            is_short_line = gap is Gap.NEW_LINE and self._place < start + 120
            is_note = is_on_move and not (is_short_line or gap is Gap.BLANK_LINE)
            if position and position.end < self._place and not is_note:
                tokens[0].position = position
        elif first == ord(";") and self._begins_comment(start):
            self._place = self._match("<pgn.LINE_COMMENT>", start)
            size = len(self._text[start : self._place].rstrip())
            tokens = [Token("COMMENT", "", start + 1, start + size)]
        else:
            self._place = min(self._match(_LINE, start), position.start if position else self._end)
            tokens = self._line(start, self._place)
        return Segment(start, start + len(self._text[start : self._place].rstrip()), gap, tokens)

    def _line(self, start: int, end: int) -> list[Token]:
        text = self._text
        if text[start] == ord("1") and not self._has_tags and text[start + 1] in b". abcdefghNP":
            self._is_glued = self._match(_GLUED_GAME, start) > start
        line = text[start:end].decode(errors="surrogateescape")
        tokens, place = [], start
        for part in pattern(_GLUED_MOVE).findall(line) if self._is_glued else [line]:
            tokens += tokens_in(part, place)
            place += byte_size(part)
        if tokens and byte_pattern("<game.NUMERIC>").search(text, start, end):
            # A comment or the end of a line may part a move from its number.
            is_numbered = self._last.kind in ("NUMBER", "DOTS") or tokens[0].kind == "NUMBER"
            is_due = self._is_numeric or (self._has_tags and is_numbered)
            spelled = with_numeric_moves(tokens, is_due)
            self._is_numeric, tokens = self._is_numeric or spelled != tokens, spelled
        if tokens and tokens[-1].kind == "RESULT":
            self._is_numeric = self._is_glued = False
        opened = line.count("[") - line.count("]") if self._has_tags else 0
        self._square_brackets = max(0, self._square_brackets + opened)
        return tokens

    def _tag(self, start: int, gap: Gap) -> Segment | None:
        end = self._match(_LATER_TAG if self._has_tags else _FIRST_TAG, start)
        if not (parts := byte_pattern(_NAME_AND_VALUE).fullmatch(self._text, start, end)):
            return None
        self._place, self.tags_at, self._has_tags = end, min(self.tags_at, start), True
        is_cut_off = end == self._end and not parts[0].rstrip().endswith(b"]")
        tag = TagPair(parts[1].decode().replace(" ", ""), parts.span(2))
        return Segment(start, end, gap, [Token("BROKEN", "bad-tag", start, end)] * is_cut_off, tag)

    def _begins_comment(self, semicolon: int) -> bool:
        """Without tags, a semicolon is also a separator, and a part of sentences."""
        if self._has_tags or semicolon == self._line_start:
            return not self._square_brackets
        if is_unknown(self._last) or self._separates(semicolon):
            return False
        rest = self._text[semicolon : self._match("<pgn.LINE_COMMENT>", semicolon)]
        closes = rest.count(b")") + rest.count(b"]") > rest.count(b"(") + rest.count(b"[")
        more_moves = pattern(f"{NUMBERED_MOVE}|.; ?<move.LETTER>?<move.CAPTURE>?<square>")
        return not closes and not more_moves.search(rest.decode(errors="replace"))

    def _separates(self, semicolon: int) -> bool:
        line = self._text[semicolon + 1 : min(self._match(_LINE, semicolon), semicolon + 41)]
        after = outside_brackets(tokens_in(line.decode(errors="replace")))
        first, *rest = [token for token in after if token.kind != "GLYPH"] or [NO_TOKEN]
        is_subject = rest and rest[0].text in CUES["after_side_line"]  # "d3 is rustig"
        if is_subject or first.text == "de" or (len(first.text) == 2 and is_unknown(first)):
            # A capture, a slip, or the first word of a sentence: what follows decides.
            return all(is_miswritten_move(token.text) for token in rest[:3] if is_unknown(token))
        is_move = written_move(first.text) or is_miswritten_move(first.text)
        return bool(is_move) or first.kind in ("", "NUMBER", "DOTS", *ENDINGS)

    def _brace_comment(self, start: int) -> list[Token]:
        """A comment runs to the first closing brace, unless that belongs to a later game."""
        text, has_tags = self._text, self._has_tags
        close = self._match("<pgn.COMMENT>", start) - 1
        inner = text.find(b"{", start + 1, close)
        if close < start or inner >= 0:
            last = self._end if close < start else text.rfind(b"{", start, close)
            next_game = likely_boundary(text, start, last, has_tags)
        else:
            is_one_line = not has_tags and text.startswith(b"1.", self._line_start)
            next_game = game_within_comment(text, start, close, is_one_line)
        is_in_prose = not has_tags and is_unknown(self._last)
        if next_game or close < start or (is_in_prose and BLANK_LINE.search(text, start, close)):
            self._place = (next_game or self._end) if has_tags else start + 1
            return [Token("BROKEN", "unclosed-comment", start, start + 1)]
        self._place = close + 1
        warning = [Token("BROKEN", "brace-in-comment", inner, inner + 1)] if inner >= 0 else []
        return [Token("COMMENT", "", start + 1, close), *warning]
