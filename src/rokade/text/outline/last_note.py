"""Finds how much of the text after a game's last move is still about that game."""

import re

from rokade.text.boundaries import LONGEST_NOTE
from rokade.text.cues import OTHER_BOARD, any_of
from rokade.text.outline.headings import heading_of
from rokade.text.outline.preface import HEADING_REACH, Article
from rokade.text.positions import positions_in
from rokade.text.search.clues import of_ending
from rokade.text.search.mention import Mention
from rokade.text.segments import PARAGRAPH

_STOP = re.compile(rb"[.!?]\s+|\n")
# The line above a game: it ends in a colon, or is no statement and has a capital or a gap above
_TITLE = re.compile(rb"\n(?:.*:[ *\s]*|(?:\s*\n|(?=.*[A-Z]))(?=.*[a-z]{2}).*[^.!\s][ \t\r]*)\Z")
_OTHER_BOARD = re.compile(OTHER_BOARD.encode())
_A_SIDE = re.compile(rf"(?<!\w){any_of('white', 'black')}(?!\w)".encode())


def _start_of_preface(article: Article, between: list[Mention], following: Mention) -> int:
    """What lies between two games is the first one's last note, or the second's preface."""
    text, last = article.text, next((one for one in reversed(between) if one.ply), between[0])
    end = max(between[0].tail, following.position.start if following.position else following.head)
    floor = min(end, max(last.tail, last.closing.end if last.closing else 0))
    if (line_end := text.find(b"\n", floor, end)) < 0:
        return max((stop.end() for stop in _STOP.finditer(text, floor, end)), default=floor)
    heading = heading_of(article.lines(line_end, following.head), article.decoded)
    end = text.rfind(b"\n", 0, min(end, heading.start) if heading.tags else end)
    words = (word for word in between[-1].endings if word.kind != "RESULT")
    closes = any(0 <= end - word.end < 3 and text[word.end] != ord(":") for word in words)
    title = not closes and _TITLE.search(text, max(line_end, end - HEADING_REACH), end)
    return max(line_end, title.start() if title else end)


def _is_about_game(article: Article, between: list[Mention], start: int, end: int) -> bool | None:
    """For a paragraph after the last move. None if only what is around it can tell."""
    last = between[0]
    if any(start <= other.head < end and 0 < 2 * other.number <= last.ply + 2 for other in between):
        return True
    is_other = _OTHER_BOARD.search(article.text, start, end) or article.has_title(start, end)
    if is_other or positions_in(article.text, start, end):
        return False
    for token in (token for other in between for token in other.endings):
        is_news = token.kind == "RESIGNS" and not of_ending(last)
        if start <= token.start < end and (is_news or token.start < start + 12):
            return True
    return None


def end_of_last_note(
    article: Article, between: list[Mention], following: Mention | None, end: int
) -> int:
    """`between` goes from the game's last move up to the next game, or else up to `end`."""
    text, last, unsure = article.text, between[0], 0
    limit = _start_of_preface(article, between, following) if following else end
    limit = max(limit, last.tail)
    paragraphs = PARAGRAPH.finditer(text, last.tail, min(limit, last.tail + LONGEST_NOTE))
    end = next(paragraphs).end()
    if last.closing and (board := _OTHER_BOARD.search(text, last.closing.end, end)):
        stops = _STOP.finditer(text, last.closing.end, board.start())
        end, paragraphs = max((stop.start() + 1 for stop in stops), default=end), iter(())
    may_go_on = not (of_ending(last) and article.document)
    for place, (start, stop) in enumerate(paragraph.span() for paragraph in paragraphs):
        is_about = _is_about_game(article, between, start, stop)
        if is_about is False or (unsure := 0 if is_about else unsure + 1) > 2:
            break
        is_on_game = may_go_on or _A_SIDE.search(text, start, stop)
        if is_about or (place == 0 and is_on_game):
            end, unsure = stop, 0
    while end > last.tail and (text[end - 1] in b" \t\r\n" or text[end] & 0xC0 == 0x80):
        end -= 1
    return end
