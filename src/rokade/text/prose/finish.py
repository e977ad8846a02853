"""Finds the result of a game in running text. One that may be about something else is left out."""

import re

from rokade.game.model.transcript import StatedResult, Transcript
from rokade.text import results
from rokade.text.cues import any_of
from rokade.text.outline.headings import title_in
from rokade.text.outline.preface import Preface
from rokade.text.search.mention import Mention
from rokade.text.segments import BLANK_LINE
from rokade.text.tokens import Token

_TEAM_SCORE = re.compile(rf"\b{any_of('team_score')}\b[^.!?]*\Z")
_PUNCTUATION = " \t\r*_.,!()[]`"


def _around(text: bytearray, word: Token, game: Transcript) -> tuple[str, str]:
    """Returns its line before it, and the words after it."""
    before = text[max(game.start, word.start - 400) : word.start].rpartition(b"\n")[2]
    after = text[word.end : min(game.end, word.end + 400)].partition(b"\n")[0]
    return before.decode(errors="replace"), after.decode(errors="replace").strip(_PUNCTUATION)


def _is_of_game(result: Token, before: str, is_in_note: bool) -> bool:
    """Not that of a side line, a match or another board."""
    is_other = _TEAM_SCORE.search(before) or title_in(before + result.text).is_pairing
    return not (is_in_note or is_other)


def add_result(game: Transcript, text: bytearray, moves: list[Mention], preface: Preface) -> None:
    """`moves` are the last one and those after it. A side line's result is not the game's."""
    last = moves[0]
    paragraph = BLANK_LINE.search(text, last.end, game.end)
    near = paragraph.start() if paragraph else game.end
    side_line = next((move.head for move in moves[1:] if move.ply and not move.depth), game.end)
    endings = [(move, word) for move in moves for word in move.endings if word.end <= game.end]
    for move, word in endings:
        (before, after), is_past_side_line = _around(text, word, game), move.head >= side_line
        is_sure = word is last.closing or not (before.strip(_PUNCTUATION) or after)
        if word.kind == "RESULT":
            is_in_note = word is move.closing and (is_past_side_line or word.start > near)
            is_last = not (game.worded_result or after)
            if is_sure or (is_last and _is_of_game(word, before, is_in_note)):
                result = results.standard_result(word.text)
                game.printed_result = StatedResult(result, word.start, word.end)
                game.moves_end = word.start
                return
            continue
        is_near = not is_past_side_line or (word is not move.closing and word.start < near)
        if not game.worded_result and (is_sure or (word.kind == "RESIGNS" and is_near)):
            result = results.result_in_sentence(before, word, preface.tags, preface.writer)
            game.worded_result = StatedResult(result, word.start, word.end)
            game.tags += results.termination_in(word.text)
    game.worded_result = game.worded_result or _winner(text, moves, near, preface)


def _winner(text: bytearray, moves: list[Mention], end: int, about: Preface) -> StatedResult | None:
    """As the note after the last move tells it."""
    start = moves[0].end
    note = text[start : moves[1].head if moves[1:] and moves[1].ply else end]
    winner = results.winner_in(note.decode(errors="replace"), about.tags, about.writer)
    return StatedResult(winner, start, start) if winner else None
