"""Finds again the faults that an earlier run has put in comments."""

import re
from collections.abc import Iterator
from itertools import takewhile

from rokade.game.model.findings import ERROR_REASONS
from rokade.game.model.transcript import Item, Transcript
from rokade.game.unplayed import BAD_FEN_TAG, MOVE_REASONS, Unplayed, unplayed_in
from rokade.notation.languages import LANGUAGE_CODES
from rokade.text.movetext import Movetext
from rokade.text.tokens import Word, byte_size, with_numeric_moves, words_of
from rokade.text.words import parse_words

_WORD = re.compile(r"[^\s{}]{0,255}")
_BEFORE_NOTES = re.compile(r"[^{}]{0,60}")
_A_NUMBER = Word("NUMBER", "1", 0, 0)  # after one, "N f4" is a move and no novelty


def _faulty_word(unplayed: Unplayed, start: int, text: bytearray) -> Item:
    """A move may have spaces in it. The reason must be one that replay can follow up."""
    reason = unplayed.reason if unplayed.reason in ERROR_REASONS else "set-aside"
    word = _WORD.findall(unplayed.text[:255])[0]
    if reason not in MOVE_REASONS:
        return Item("finding", start, start + byte_size(word), reason=reason)
    line = re.sub("[\r\n]", " ", _BEFORE_NOTES.findall(unplayed.text[:60])[0])
    words = [*takewhile(lambda own: own.type not in ("OPEN", "CLOSE"), words_of(f"{line} ", start))]
    words[:1] = with_numeric_moves(words[:1], is_in_score=True)
    for move in Movetext(parse_words([_A_NUMBER, *words]), text).items[:1]:
        if move.written:
            return move._replace(kind="finding", reason=reason)
    return Item("finding", start, start + byte_size(word), reason="set-aside")


def _items_in(comment: Item, text: bytearray) -> Iterator[Item]:
    words = text[comment.start : comment.end].decode(errors="surrogateescape")
    found = unplayed_in(words)
    if not found or found.unplayed.language not in LANGUAGE_CODES:
        yield comment
        return
    unplayed = found.unplayed
    start, fault, end = (comment.start + byte_size(words[:place]) for place in found[2:])
    yield from [comment._replace(end=start)] * bool(words[: found.start].strip())
    yield from [Item("open", start, start)] * found.is_variation
    yield _faulty_word(unplayed, min(fault, end), text)
    yield Item("unplayed", start, end, LANGUAGE_CODES.index(unplayed.language))
    yield from [Item("close", end, end)] * found.is_variation


def find_unplayed(game: Transcript, text: bytearray) -> None:
    if text.find(b"[%unplayed", game.start, game.end) < 0:
        return
    game.items = [
        own
        for item in game.items
        for own in (_items_in(item, text) if item.kind == "comment" else [item])
    ]
    if any(item.reason == "fen" for item in game.items) and not game.has_tag("FEN"):
        game.tags = [
            tag._replace(name="FEN") if tag.name == BAD_FEN_TAG else tag for tag in game.tags
        ]
