"""Finds the result of a game in running text. One that may be about something else is left out."""

import re
from collections.abc import Iterator

from rokade.game.model.transcript import StatedResult, Transcript
from rokade.text import results
from rokade.text.cues import OTHER_GAME, any_of
from rokade.text.outline.headings import Heading, title_in
from rokade.text.search.mention import Mention
from rokade.text.segments import PARAGRAPH
from rokade.text.tokens import Token

_SAME_SENTENCE = re.compile(rb"(?:[^A-Z.!?\n]|\n(?=[a-z])){,200}|.{,8}")
_OTHER_SCORE = rf"{OTHER_GAME.pattern}|\b(?:{any_of('team')}\b|{any_of('before_score')} $)"
_PUNCTUATION = " \t\r*_.,!()[]`"


def _is_of_game(game: Transcript, result: Token, before: str, rest: str, is_soon: bool) -> bool:
    """Not that of another board. Only the sentence of the last move may have it."""
    title, after = title_in(before + result.text), rest.strip(_PUNCTUATION)
    if title.is_pairing or after[:1].islower() or re.search(_OTHER_SCORE, before[-80:].lower()):
        return False
    is_apart = title.is_labelled or before.rstrip().endswith((".", "!"))
    is_in_sentence = after or (rest.startswith((".", ").")) and not is_apart)
    return (is_soon or not is_in_sentence) and (is_apart or not game.worded_result)


def _endings(moves: list[Mention], near: int, end: int) -> Iterator[tuple[Token, bool, bool]]:
    """Each with whether it closes a line of a note, and whether it is near the last move."""
    side_line = min([end, *(move.head for move in moves[1:] if move.ply and not move.depth)])
    for move, word in ((one, sign) for one in moves for sign in one.endings if sign.end <= end):
        closes, is_past_side_line = word is move.closing, move.head >= side_line
        is_in_note = closes and (is_past_side_line or word.start >= near)
        yield word, is_in_note, not is_past_side_line or not (closes or word.start >= near)


def add_result(game: Transcript, text: bytearray, moves: list[Mention], preface: Heading) -> None:
    """`moves` are the last one and those after it. A side line's result is not the game's."""
    near = next(PARAGRAPH.finditer(text, moves[0].end, game.end)).end()
    for word, is_in_note, is_near in _endings(moves, near, game.end):
        lead = text[max(game.start, word.start - 400) : word.start].decode(errors="replace")
        rest = text[word.end : min(game.end, word.end + 400)].decode(errors="replace")
        before, after = lead.rpartition("\n")[2], rest.partition("\n")[0]
        is_sure = word is moves[0].closing or not (before + after).strip(_PUNCTUATION)
        if word.kind == "RESULT":
            is_soon = bool(_SAME_SENTENCE.fullmatch(text, moves[0].tail, word.start))
            if is_sure or (not is_in_note and _is_of_game(game, word, before, after, is_soon)):
                result = results.standard_result(word.text)
                game.printed_result = StatedResult(result, word.start, word.end)
                game.moves_end = word.start
                return
        elif not game.worded_result and (is_sure or (word.kind == "RESIGNS" and is_near)):
            writer = preface.writer or results.writers_side(lead + rest)
            told = text[max(moves[0].end, word.start - 400) : word.start].decode(errors="replace")
            results.add_closing_words(game, word, told, results.sides_by_word(preface.tags, writer))
    note = text[moves[0].end : moves[1].head if moves[1:] and moves[1].ply else near]
    sides = results.sides_by_word(preface.tags, preface.writer)
    is_open = not game.worded_result or game.worded_result.result == "resigns"
    if is_open and (winner := results.winner_in(note.decode(errors="replace"), sides)):
        game.worded_result = StatedResult(winner, moves[0].end, moves[0].end)
