"""Takes running text a paragraph at a time, with its moves put together and its brackets paired."""

import re
from collections.abc import Iterable, Iterator

from cython.cimports.rokade.text.tokens import Token

from rokade.text.moves import put_together
from rokade.text.segments import Gap, Segment

_LABEL = rb"(?:\s(?![ND])[A-Za-z]|(?::\s[a-z]|\s[A-Z])\d\d?)\)"  # "a)" or "b2)"
_LABEL_OR_SMILEY = re.compile(rb"(?:%s|;\)|[^1-8]:\)|(?:[:;]-|\s:)[()])\Z" % _LABEL)
_NUMBER = re.compile(rb"(?:(?<=\s\d)|(?<=\s\d\d))\) ?(?:\w{0,3}[a-h][1-8]|[0O]-[0O])")  # 4) d3
_LONGEST_ASIDE = 6000  # bytes, after which a blank line ends it

Paragraph = tuple[list[Token], set[int]]  # and the places of its brackets that have a partner


def _opens_paragraph(line: Segment, last: Token, opened: list[int]) -> bool:
    """In a file of one game a line, each line does, and a bracket left open ends with its line."""
    if not opened:
        return line.gap is Gap.BLANK_LINE or line.begins_at_move_one or last.kind == "RESULT"
    if line.begins_at_move_one:
        kinds = [token.kind for token in line.tokens]
        return last.kind != "OPEN" and kinds.count("CLOSE") <= kinds.count("OPEN")
    return line.gap is Gap.BLANK_LINE and line.start - opened[-1] > _LONGEST_ASIDE


def paragraphs_of(segments: Iterable[Segment], text: bytearray) -> Iterator[Paragraph]:
    tokens, brackets, opened, has_numbers = list[Token](), set[int](), list[int](), False
    for segment in segments:
        if tokens and segment.gap and _opens_paragraph(segment, tokens[-1], opened):
            yield put_together(tokens), brackets
            tokens, brackets, opened = [], set(), []
        tokens += segment.tokens
        for token in [token for token in segment.tokens if token.kind in ("OPEN", "CLOSE")]:
            kind, start, is_number = token.kind, token.start, _NUMBER.match(text, token.start)
            has_numbers |= bool(is_number) and not opened
            is_label = _LABEL_OR_SMILEY.search(text, max(0, start - 5), token.end)
            is_bracket = not (is_label or (is_number and has_numbers))
            if is_bracket and kind == "OPEN":
                opened.append(start)
            elif is_bracket and opened:
                brackets.update((opened.pop(), start))
    yield put_together(tokens), brackets
