"""Finds again the faults that an earlier run has put in comments."""

import re
from itertools import dropwhile

from rokade.game.model.findings import ERROR_REASONS
from rokade.game.model.transcript import Item, TagPair, Transcript
from rokade.game.unplayed import BAD_FEN_TAG, LANGUAGE_REASONS, MOVE_REASONS, Unplayed, unplayed_in
from rokade.notation.languages import LANGUAGE_CODES
from rokade.text.descriptive_games import as_descriptive
from rokade.text.moves import put_together, with_numeric_moves
from rokade.text.spellings import written_move
from rokade.text.tokens import NUMBERING, byte_size, tokens_in


def _faulty_word(unplayed: Unplayed, start: int) -> Item:
    """A move may have spaces in it. The reason must be one that replay can follow up."""
    reason = unplayed.reason if unplayed.reason in ERROR_REASONS else "set-aside"
    word = re.split(r"[\s{}]", unplayed.text[:255])[0]
    if reason not in MOVE_REASONS:
        return Item("finding", start, start + byte_size(word), reason=reason)
    line = re.sub("[\r\n]", " ", re.split("[{},]", unplayed.text, maxsplit=1)[0])
    tokens = [*dropwhile(lambda token: token.kind in NUMBERING, tokens_in(f"{line} ", start))]
    tokens[:1] = with_numeric_moves(tokens[:1], is_among_moves=True)
    for move in [*put_together(tokens)[:1], *tokens[:1]]:
        if move.kind == "WORD" and (written := written_move(move.text)):
            # The pawn of a descriptive TxP is the only letter that Spanish does not have.
            is_spanish = unplayed.language == "es" and reason not in LANGUAGE_REASONS
            if is_spanish and "P" in written.letters:
                written = as_descriptive(written, move.text, in_spanish=True)
            return Item("finding", move.start, move.end, written=written, reason=reason)
    return Item("finding", start, start + byte_size(word), reason="set-aside")


def _items_in(comment: Item, text: bytearray) -> list[Item]:
    words = text[comment.start : comment.end].decode(errors="surrogateescape")
    found = comment.kind == "comment" and unplayed_in(words)
    if not found or found.unplayed.language not in LANGUAGE_CODES:
        return [comment]
    unplayed = found.unplayed
    start, fault, end = (comment.start + byte_size(words[:place]) for place in found[2:])
    language = LANGUAGE_CODES.index(unplayed.language)
    items = [_faulty_word(unplayed, min(fault, end)), Item("unplayed", start, end, language)]
    if found.is_variation:
        items = [Item("open", start, start), *items, Item("close", end, end)]
    return [Item("comment", comment.start, start)] * bool(words[: found.start].strip()) + items


def find_unplayed(game: Transcript, text: bytearray) -> None:
    if text.find(b"[%unplayed", game.start, game.end) < 0:
        return
    game.items = [part for item in game.items for part in _items_in(item, text)]
    if any(item.reason == "fen" for item in game.items) and not game.has_tag("FEN"):
        names = {BAD_FEN_TAG: "FEN"}
        game.tags = [TagPair(names.get(name, name), value) for name, value in game.tags]
