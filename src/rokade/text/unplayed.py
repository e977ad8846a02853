"""Finds again the faults that an earlier run has put in comments."""

import re
from collections.abc import Iterator

from rokade.game.model.findings import ERROR_REASONS
from rokade.game.model.transcript import Item, Transcript
from rokade.game.unplayed import BAD_FEN_TAG, WITHIN_MOVE, unplayed_in
from rokade.notation.languages import LANGUAGE_CODES
from rokade.notation.numeric import in_letters
from rokade.notation.written_move import WrittenMove
from rokade.text.tokens import byte_size, words_of
from rokade.text.words import parse_words, written_move

_WORD = re.compile(r"[^ \t\r\n{}]{0,255}")


def _move_in(word: str) -> WrittenMove | None:
    words = words_of(word.replace(WITHIN_MOVE, " ") + " ", 0)
    if any(own.type in ("OPEN", "CLOSE") for own in words):
        return None
    return written_move(in_letters(word) or " ".join(own.text for own in parse_words(words)))


def _items_in(comment: Item, text: bytes | bytearray) -> Iterator[Item]:
    words = text[comment.start : comment.end].decode(errors="surrogateescape")
    found = unplayed_in(words)
    if not found or found.unplayed.language not in LANGUAGE_CODES:
        yield comment
        return
    unplayed = found.unplayed
    start, fault, end = (comment.start + byte_size(words[:place]) for place in found[2:])
    word = _WORD.findall(unplayed.text[:255])[0]
    reason = unplayed.reason if unplayed.reason in ERROR_REASONS else "set-aside"
    yield from [comment._replace(end=start)] * bool(words[: found.start].strip())
    yield from [Item("open", start, start)] * found.is_variation
    word_end = fault + byte_size(words[found.fault : found.fault + len(word)])
    yield Item(
        "finding", min(fault, end), min(word_end, end), written=_move_in(word), reason=reason
    )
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
