"""Spells out the tokens of a line that replay did not get through, in the order of play."""

import re

import cython
from cython import NULL, address
from cython.cimports.rokade.buffer import Count, Flag, Object
from cython.cimports.rokade.game.model import (
    cursor as cursors,
    findings,
    records as game_records,
    text as game_text,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.findings import Cause, FindingPtr
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.outcomes import Result
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tokens import NumberStyle, Place, TokenKind, TokenPtr
from cython.cimports.rokade.notation.packed_move import Mark

from rokade.game.model.findings import CAUSES
from rokade.game.unplayed import Unplayed, unplayed_in
from rokade.notation.languages import LANGUAGE_CODES
from rokade.notation.written_move import parse_move

_NUMBER_BEFORE = re.compile(r"(?<![\w.])(\d{1,3}) ?(\.(?: ?\.+)?|…)\s*\Z")
_MAY_BE_PART = re.compile(r"[^\d(){}]+")
_UNNESTED = str.maketrans("{}❴❵", "()()")


@cython.cfunc
def text_between(records: RecordsPtr, start: Place, end: Place) -> str:
    return str(game_text.text_of(game_records.span_of(records, start, max(start, end))))


@cython.cfunc
def error_at(records: RecordsPtr, record: GameRecordPtr, place: Place) -> FindingPtr:
    """For want of one there, the last before it, which has stopped the replay."""
    last: FindingPtr = NULL
    index: Count
    for index in range(record.finding_count):
        finding: FindingPtr = game_records.finding_at(records, record, index)
        if findings.is_error(finding.cause) and finding.start == place:
            return finding
        if findings.is_error(finding.cause) and (last == NULL or finding.start < place):
            last = finding
    return last


@cython.cfunc
def number_of(records: RecordsPtr, record: GameRecordPtr, token: TokenPtr) -> str:
    """As it is written, since a number that is out of step is evidence for a repair."""
    if token.kind == TokenKind.MOVE and token.number:
        return f"{token.number}{'...' if token.numbering == NumberStyle.RESUMES else '.'} "
    if token.kind == TokenKind.BROKEN and token.number == Cause.UNKNOWN_WORD:
        before = text_between(records, max(record.start, token.start - 12), token.start)
        if found := _NUMBER_BEFORE.search(before):
            return f"{found[1]}{'.' if found[2] == '.' else '...'} "
    return ""


@cython.cfunc
def spelling_of(records: RecordsPtr, token: TokenPtr, end: Place) -> str:
    if token.kind == TokenKind.COMMENT:
        return f"{{{text_between(records, token.start, token.end).translate(_UNNESTED)}}}"
    if token.kind == TokenKind.UNPLAYED:  # an earlier run's, which now lies past another fault
        found = unplayed_in(text_between(records, token.start, token.end))
        assert found
        return str(found.unplayed.lead + found.unplayed.text)
    if token.kind == TokenKind.NAG:
        return f"${token.number}"
    if token.kind in (TokenKind.OPEN, TokenKind.CLOSE):
        return "(" if token.kind == TokenKind.OPEN else ")"
    return text_between(records, token.start, end).strip()


@cython.cfunc
def words_from(records: RecordsPtr, record: GameRecordPtr, cursor: Cursor, end: Place) -> list[str]:
    words: list[str] = []
    first: Place = 0
    last: Place = 0
    while cursors.next_in_game(address(cursor)):
        token: TokenPtr = cursor.token
        # Both readings of "e4 - e5" are tokens.
        is_covered: Flag = first <= token.start < last
        is_in_comment: Flag = cursor.following < cursor.end and token[1].kind == TokenKind.UNPLAYED
        if token.kind in (TokenKind.WARNING, TokenKind.SKIPPED) or is_covered or is_in_comment:
            continue
        has_no_more_tokens: Flag = token.kind == TokenKind.BROKEN and token.number in (
            Cause.UNCLOSED_COMMENT,
            Cause.UNCLOSED_VARIATION,
            Cause.NO_START_POSITION,
        )
        first, last = token.start, max(end, token.end) if has_no_more_tokens else token.end
        number = number_of(records, record, token) if words else ""
        words.append(number + spelling_of(records, token, last))
    return words


def _set_apart(move: str, following: str) -> str:
    """A comma ends the move where the next word could pass for a part of it, as "x" or "=D"."""
    is_part = _MAY_BE_PART.fullmatch(following) and not parse_move(following)
    return move.replace(",", " ") + "," * bool(is_part or (following and move[-1] in "xX×:"))


@cython.cfunc
def closing_word(cursor: Cursor) -> str:
    marks: Count = 0
    while cursors.next_token(address(cursor)):
        if cursor.token.kind == TokenKind.MOVE:
            marks = cursor.token.written.marks
    return "mate" if marks & Mark.MATE else "resigns"


@cython.cfunc
def unplayed_again(
    records: RecordsPtr, record: GameRecordPtr, cursor: Cursor, end: Place
) -> Object:
    """`cursor` stands on the comment that an earlier run wrote."""
    found = unplayed_in(text_between(records, cursor.token.start, cursor.token.end))
    assert found
    text = " ".join([found.unplayed.text, *words_from(records, record, cursor, end)])
    return found.unplayed._replace(text=text)


def unplayed_from(records: RecordsPtr, record: GameRecordPtr, cursor: Cursor, end: Place) -> Object:
    """Takes all after `cursor`. The text of its line ends at `end`."""
    fault: Cursor = cursor
    while cursors.next_in_game(address(fault)) and fault.token.kind in (
        TokenKind.COMMENT,
        TokenKind.NAG,
        TokenKind.WARNING,
        TokenKind.SKIPPED,
    ):
        pass
    token: TokenPtr = fault.token if cursor.following < cursor.end else NULL
    error: FindingPtr = error_at(records, record, token.start if token else end)
    reason = CAUSES[error.cause if error else Cause.SET_ASIDE][1]
    if cursors.next_in_game(address(fault)) and fault.token.kind == TokenKind.UNPLAYED:
        return unplayed_again(records, record, fault, end)._replace(reason=reason)
    language = LANGUAGE_CODES[record.outcome.language]
    if token == NULL:
        return Unplayed(reason, language)
    number = number_of(records, record, token)
    notes = words_from(records, record, Cursor(NULL, cursor.following, token), end)
    words = words_from(records, record, Cursor(NULL, token, cursor.end), end)
    if token.kind == TokenKind.MOVE:
        words[0] = _set_apart(words[0], words[1] if words[1:] else "")
    has_its_ending: Flag = reason in ("moves-after-result", "no-start-position")
    if (
        record.worded_result == Result.MOVER_LOSES
        and end == record.moves_end
        and not has_its_ending
    ):
        words.append(closing_word(cursor))  # who lost, only the last move can tell
    return Unplayed(
        reason, language, "".join([f"{note} " for note in notes]) + number, " ".join(words)
    )
