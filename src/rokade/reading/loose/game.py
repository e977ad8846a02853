"""Reads one game in the Lark lane."""

import re
from dataclasses import dataclass, field

from rokade.limits import MAX_SPELLINGS
from rokade.reading.boundaries import likely_boundary
from rokade.reading.loose.fragments import Cutter, Fragment, LimitError, TagPair
from rokade.reading.loose.movetext import Ending, Item, Movetext
from rokade.reading.loose.players import players_in
from rokade.reading.loose.splitter import Draft
from rokade.reading.loose.words import DASHES, parse_words, result_in, standard_result

_ONLY_PLAYERS = re.compile(
    rf"(?:[\s*#,:{re.escape(DASHES)}]|wit|zwart|white|black)*", re.IGNORECASE
)


@dataclass
class LooseGame:
    start: int
    end: int
    tags: list[TagPair] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    written: Ending | None = None
    worded: Ending | None = None
    tag_result: str | None = None
    moves_end: int = 0
    refusal: str | None = None


def read_loose_game(text: bytearray, start: int, end: int, is_utf8: bool) -> LooseGame | None:
    """The game at `start`, or None if there is only prose between there and `end`."""
    cutter = Cutter(text, start, end, is_utf8)
    draft = Draft(cutter)
    try:
        draft.read()
    except LimitError as error:
        reason, place = error.args
        game = LooseGame(start, likely_boundary(text, place, end) or end, refusal=reason)
        _add_tags(game, draft, cutter)
        return game
    if draft.start is None or not (draft.tags or draft.has_movetext):
        return None
    game = LooseGame(draft.start, draft.end)
    movetext = Movetext(parse_words(draft.words), text, cutter.encoding(game.start, game.end))
    game.items, game.written, game.worded = movetext.items, movetext.written, movetext.worded
    _find_moves_end(game, draft)
    _add_tags(game, draft, cutter)
    for line in draft.prose:
        _add_prose(game, line, cutter)
    game.items.sort(key=lambda item: item.start)
    if (
        len({text[item.start : item.end].hex() for item in game.items if item.spelling})
        > MAX_SPELLINGS
    ):
        game.refusal = "spellings"
    return game


def _find_moves_end(game: LooseGame, draft: Draft) -> None:
    last = max(
        (item.end for item in game.items if item.kind != "comment" and item.reason != "stray-text"),
        default=0,
    )
    unclosed = any(item.reason.startswith("unclosed") for item in game.items)
    if game.written and game.written.start >= last and not unclosed:
        game.moves_end = game.written.start
    else:
        captions = [line.start for line in draft.prose if line.start >= last and not unclosed]
        game.moves_end = min(captions, default=game.end)


def _add_tags(game: LooseGame, draft: Draft, cutter: Cutter) -> None:
    """Of two tags with one name the later counts, and the earlier becomes a comment."""
    latest = {fragment.tag.name: fragment for fragment in draft.tags if fragment.tag}
    for fragment in draft.tags:
        assert fragment.tag
        counting = latest[fragment.tag.name]
        if fragment is counting:
            game.tags.append(fragment.tag)
        elif cutter.decode(fragment.start, fragment.end) != cutter.decode(
            counting.start, counting.end
        ):
            game.items.append(Item("finding", fragment.start, fragment.end, reason="duplicate-tag"))
            game.items.append(Item("comment", fragment.start, fragment.end))
    if "result" in latest and (tag := latest["result"].tag):
        game.tag_result = result_in(cutter.decode(*tag.value_span))


def _add_prose(game: LooseGame, line: Fragment, cutter: Cutter) -> None:
    encoding = cutter.encoding(line.start, line.end)
    text = cutter.text[line.start : line.end].decode(encoding, "surrogateescape")
    players = players_in(text)
    if any(tag.name in players for tag in game.tags):
        players = {}
    rest = text
    if players and (last := line.words[-1]).type == "RESULT":
        if game.worded:
            # As a tag's result it is held against the closing words.
            game.tag_result = game.tag_result or standard_result(last.text)
        else:
            game.worded = Ending(standard_result(last.text), last.start, last.end)
    for side, (start, end) in players.items():
        first, after = (
            line.start + len(text[:place].encode(encoding, "surrogateescape"))
            for place in (start, end)
        )
        game.tags.append(TagPair(side, (first, first), (first, after)))
        rest = rest.replace(text[start:end], "", 1)
    if not (players and _ONLY_PLAYERS.fullmatch(rest)):
        game.items.append(Item("comment", line.start, line.end))
