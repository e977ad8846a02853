"""Finds the result of a game in running text. One that may be about something else is left out."""

import re
from collections.abc import Iterator

from rokade.game.model.transcript import StatedResult, Transcript
from rokade.text.cues import any_of
from rokade.text.extent.prose import PARAGRAPH_END
from rokade.text.headings import title_in
from rokade.text.preface import Preface
from rokade.text.prose.mention import Mention
from rokade.text.results import resignation_in, result_of_words, termination_in, winner_in
from rokade.text.tokens import Word
from rokade.text.words import standard_result

_TEAM_SCORE = re.compile(rf"\b{any_of('team_score')}\b[^.!?]*\Z")
_PUNCTUATION = " \t\r*_.,!()[]`"


def _endings(last: Mention, after: list[Mention], end: int) -> Iterator[tuple[Word, Mention, bool]]:
    """Gives each with the move before it, and whether a side line has come between."""
    is_past_side_line = False
    for mention in [last, *after]:
        is_past_side_line |= mention is not last and bool(mention.ply) and not mention.depth
        yield from (
            (word, mention, is_past_side_line) for word in mention.endings if word.end <= end
        )


def _around(text: bytearray, word: Word, game: Transcript) -> tuple[str, str]:
    """Returns its line before it, and after it."""
    before = text[max(game.start, word.start - 400) : word.start].rpartition(b"\n")[2]
    after = text[word.end : min(game.end, word.end + 400)].partition(b"\n")[0]
    return before.decode(errors="replace"), after.decode(errors="replace")


def _is_own_score(word: Word, before: str, after: str, is_after_side_line: bool) -> bool:
    """For a result in figures that does not stand against the last move."""
    if after.strip(_PUNCTUATION):
        return False
    if not before.strip(_PUNCTUATION):
        return True
    is_listed = title_in(before + word.text).is_pairing
    return not (is_after_side_line or is_listed or _TEAM_SCORE.search(before))


def add_result(
    game: Transcript, text: bytearray, last: Mention, after: list[Mention], preface: Preface
) -> None:
    """It counts only where the main line ends, and not at the end of a side line."""
    paragraph = PARAGRAPH_END.search(text, last.end, game.end)
    near = paragraph.start() if paragraph else game.end
    for word, mention, is_past_side_line in _endings(last, after, game.end):
        before, rest = _around(text, word, game)
        is_own = word is last.closing or not (before + rest).strip(_PUNCTUATION)
        if word.type == "RESULT":
            is_in_note = word is mention.closing and (is_past_side_line or word.start > near)
            if is_own or (not game.worded_result and _is_own_score(word, before, rest, is_in_note)):
                game.printed_result = StatedResult(standard_result(word.text), word.start, word.end)
                game.moves_end = word.start
                return
        elif not game.worded_result:
            is_loose = word is not mention.closing and word.start < near
            if word.type == "RESIGNS" and (is_own or is_loose or not is_past_side_line):
                _add_words(game, word, resignation_in(before, word, preface.tags, preface.writer))
            elif is_own:
                _add_words(game, word, result_of_words(word))
    if not game.worded_result:
        _add_winner(
            game, text, (last.end, after[0].head if after and after[0].ply else near), preface
        )


def _add_winner(game: Transcript, text: bytearray, note: tuple[int, int], preface: Preface) -> None:
    words = text[note[0] : note[1]].decode(errors="replace")
    if result := winner_in(words, preface.tags, preface.writer):
        game.worded_result = StatedResult(result, note[0], note[0])


def _add_words(game: Transcript, word: Word, result: str) -> None:
    game.worded_result = StatedResult(result, word.start, word.end)
    game.tags += termination_in(word.text)
