"""What speaks against reading a text without tags strictly, as a typed score."""

import re

from rokade.game.model.transcript import Item, Transcript
from rokade.notation.patterns import byte_pattern
from rokade.text.boundaries import FIRST_MOVE, NUMBERED_MOVE
from rokade.text.main_lines import main_moves, positions_after
from rokade.text.positions import MAY_HOLD_POSITION, positions_in
from rokade.text.tokens import byte_size
from rokade.text.words import is_miswritten_move

_FOOTNOTED = re.compile("[1-8+][⁰¹²³⁴-⁹]")
_ESCAPE = re.compile(rb"(?<![^\r\n])%[^\r\n]*")
_IN_SENTENCE = re.compile(rb"(?:^|\s)[a-z]+ \**1\.? ?\Z")


def may_tell_game(text: bytearray, start: int, end: int) -> bool:
    """Whether it has a numbered move or a position. Lines with % are for programs."""
    own = _ESCAPE.sub(b"", text[start:end]) if text.find(b"%", start, end) >= 0 else text[start:end]
    return has_numbered_move(own, 0, len(own)) or bool(MAY_HOLD_POSITION.search(own))


def positions_among(game: Transcript, text: bytearray) -> range:
    """Returns where start positions lie. One in braces or in a comment among the moves is none."""
    if not MAY_HOLD_POSITION.search(text, game.start, game.end):
        return range(0)
    moves, own = main_moves(game), text[game.start : game.end]
    for item in game.items:
        is_among_moves = moves and moves[0].start < item.start < moves[-1].start
        if item.kind == "comment" and text[item.start - 1] in (b"{;" if is_among_moves else b"{"):
            own[item.start - game.start : item.end - game.start] = b"|" * (item.end - item.start)
    words = _ESCAPE.sub(lambda line: b"|" * len(line[0]), own).decode(errors="surrogateescape")
    if not (found := list(positions_in(words))):
        return range(0)
    return range(
        *(game.start + byte_size(words[:place]) for place in (found[0].start, found[-1].end))
    )


def _begins_in_sentence(game: Transcript, text: bytearray) -> bool:
    first = main_moves(game)[:1]
    return bool(
        first and _IN_SENTENCE.search(text, max(game.start, first[0].start - 40), first[0].start)
    )


def _letters_of_prose(item: Item, text: bytearray) -> int:
    word = text[item.start : item.end].decode(errors="replace")
    is_word = word.strip("\"'“”:").isalpha() and not is_miswritten_move(word)
    return len(word) * is_word + 5 * bool(_FOOTNOTED.search(word))


def has_prose(game: Transcript, text: bytearray) -> bool:
    if positions_among(game, text) or _begins_in_sentence(game, text):
        return True
    unknown = [item for item in game.items if item.reason == "unknown-word"]
    for item in game.items:
        if item.reason == "stray-text" and text[item.start] not in b"([":
            return True
        is_aside = item.kind == "comment" and text[item.start - 1] != ord("{")
        if is_aside and unknown and has_numbered_move(text, item.start, item.end):
            return True
        if item.reason == "moves-after-result" and not item.number and game.worded_result:
            return True
    return sum(_letters_of_prose(item, text) for item in unknown) > 4


def _has_moves_after_semicolon(game: Transcript, text: bytearray) -> bool:
    comments = (
        item for item in game.items if item.kind == "comment" and text[item.start - 1] == ord(";")
    )
    return any(has_numbered_move(text, item.start, item.end) for item in comments)


def is_out_of_order(game: Transcript, text: bytearray) -> bool:
    """Without a word between them, numbers may still go back, or start in mid-game."""
    if _has_moves_after_semicolon(game, text):
        return True
    moves = main_moves(game)
    numbered = {
        ply: 2 * move.number + (move.numbering == "resumes")
        for ply, move in enumerate(moves, 2)
        if move.number and move.numbering != "glued"
    }
    plies = list(numbered.values())
    reasons = {item.reason for item in game.items} - {""}
    if (plies == list(numbered) and not reasons) or game.has_tag("FEN"):
        return False
    steps = [later - ply for ply, later in zip([1, *plies], plies, strict=False)]
    is_odd = any(not 0 < step <= 6 for step in steps) or steps[:1] > [1]
    return is_odd and ("moves-after-result" in reasons or len(positions_after(moves)) <= len(moves))


def is_no_score(game: Transcript, text: bytearray, is_before_game: bool) -> bool:
    """For a strict reading among prose, in which the reader of prose has found no game."""
    moves = main_moves(game)
    unknown = sum(item.reason == "unknown-word" for item in game.items)
    opens_text = not is_before_game and byte_pattern(FIRST_MOVE).match(text, game.start)
    is_numbered = any(move.number for move in moves)
    if not opens_text and (unknown >= len(moves) or (is_numbered and unknown > 1)):
        return True
    if is_before_game and _begins_in_sentence(game, text):
        return True
    # A list of pieces reads as moves. Any other move, or a result, makes it a game.
    given = positions_among(game, text)
    is_score = game.printed_result or any(move.start not in given for move in moves)
    return bool(given) and (is_before_game or not is_score)


def has_numbered_move(text: bytes | bytearray, start: int, end: int) -> bool:
    return bool(byte_pattern(NUMBERED_MOVE).search(text, start, end))
