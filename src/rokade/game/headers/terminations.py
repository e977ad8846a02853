"""How a game is said to have ended: by its tag in English or Dutch, a comment or a clock."""

import cython
from cython import address, declare
from cython.cimports.libc.string import strchr
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.bytescan import CString, Span
from cython.cimports.rokade.engine.piece_types import Color
from cython.cimports.rokade.game import clocks_and_evals
from cython.cimports.rokade.game.clocks_and_evals import ABSENT, MoveStats
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.headers.terminations import Termination
from cython.cimports.rokade.game.model import cursor as cursors, records as game_records
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag, TagPtr
from cython.cimports.rokade.game.model.tokens import TokenKind, TokenPtr

from rokade.notation.languages import words_in

WORDS = {
    why: "".join(f"{word}|" for word in words).encode()
    for why, words in words_in("termination").items()
}
REPETITION = declare(CString, WORDS["repetition"])
FIFTY_MOVES = declare(CString, WORDS["fifty-move rule"])
ADJUDICATION = declare(CString, WORDS["adjudication"])
TIME = declare(CString, WORDS["time forfeit"])
FLAG_FALL = declare(CString, WORDS["flag_fall"])
PERPETUAL = declare(CString, WORDS["perpetual check"])
AGREED = declare(CString, WORDS["normal"])


@cython.cfunc
@cython.nogil
def has_word(text: Span, beginnings: CString) -> Flag:
    """`beginnings` are in lower case, with a bar after each."""
    index: Count
    for index in range(text.size):
        word: CString = beginnings
        while word[0] and not (index and bytescan.is_letter(text.text[index - 1])):
            size: Count = 0
            while index + size < text.size and word[size] != ord("|"):
                if bytescan.lowered(text.text[index + size]) != word[size]:
                    break
                size += 1
            if word[size] == ord("|"):
                return True
            word = strchr(word, ord("|")) + 1
    return False


@cython.cfunc
@cython.nogil
def named_cause(text: Span, on_time: CString) -> Termination:
    if has_word(text, REPETITION):
        return Termination.BY_REPETITION
    if has_word(text, FIFTY_MOVES):
        return Termination.BY_FIFTY_MOVES
    if has_word(text, ADJUDICATION):
        return Termination.BY_ADJUDICATION
    return Termination.ON_TIME if has_word(text, on_time) else Termination.NOT_SAID


@cython.cfunc
@cython.nogil
def read_termination(text: Span) -> Termination:
    if tags.is_unknown(text):
        return Termination.NOT_SAID
    # chess.com puts a name first, which may be any word.
    if has_word(text, b"game abandoned|"):
        return Termination.OTHERWISE
    if has_word(text, b"by resignation|by checkmate|by agreement|mutual agreement|"):
        return Termination.NORMALLY
    if named_cause(text, TIME):
        return named_cause(text, TIME)
    is_bare: Flag = text.size < 11 and has_word(text, b"draw|remise|finished|")
    if is_bare or has_word(text, AGREED) or has_word(text, b"normal|resign|mate|checkmate|"):
        return Termination.OTHERWISE if has_word(text, b"material|") else Termination.NORMALLY
    return Termination.OTHERWISE


@cython.cfunc
@cython.nogil
def read_closing_comment(text: Span) -> Termination:
    """Only the end of a note counts, and it is too loose to hold a claim against the board."""
    text = Span(text.text + max(0, text.size - 80), min(text.size, 80))
    if has_word(text, AGREED):
        return Termination.NOT_SAID
    cause: Termination = named_cause(text, FLAG_FALL)
    if cause in (Termination.ON_TIME, Termination.BY_ADJUDICATION):
        return cause
    by_program: CString = (
        b"stalemate|insufficient|mating material|disconnect|abandoned|left the game|aborted|"
    )
    is_explained: Flag = cause or has_word(text, PERPETUAL) or has_word(text, by_program)
    return Termination.OTHERWISE if is_explained else Termination.NOT_SAID


@cython.cfunc
@cython.nogil
def in_other_tags(records: RecordsPtr, record: GameRecordPtr) -> Termination:
    """ICC and TCEC have tags of their own for it, and tables a column."""
    index: Count
    for index in range(record.tag_count):
        tag: TagPtr = game_records.tag_at(records, record, index)
        name: Span = game_records.span_of(records, tag.name, tag.name_end)
        if tag.known == KnownTag.OTHER_TAG and has_word(
            name, b"iccresult|terminationdetails|resultdescription|status|end_type|"
        ):
            return read_termination(game_records.span_of(records, tag.value, tag.value_end))
    return Termination.NOT_SAID


def termination_of(records: RecordsPtr, record: GameRecordPtr) -> Termination:
    """The first to say more than that it ended normally counts: a tag, or the last comments."""
    said: Termination = read_termination(
        game_records.tag_value(records, record, KnownTag.TERMINATION)
    )
    if said <= Termination.NORMALLY:
        said = max(said, in_other_tags(records, record))
    cursor: Cursor = cursors.main_line(records, record)
    last: TokenPtr = cursor.end
    while (
        said <= Termination.NORMALLY
        and last > cursor.following
        and last[-1].kind == TokenKind.COMMENT
    ):
        last -= 1
        said = max(said, read_closing_comment(game_records.span_of(records, last.start, last.end)))
    return said


def has_no_time_left(records: RecordsPtr, record: GameRecordPtr, color: Color) -> Flag:
    """By the clock after that side's last move."""
    cursor: Cursor = cursors.main_line(records, record)
    token: TokenPtr = cursor.end
    mover: Color = record.outcome.position.turn ^ 1
    depth: Count = 0
    found: MoveStats = clocks_and_evals.no_stats()
    while token > cursor.following:
        token -= 1
        depth += (token.kind == TokenKind.CLOSE) - (token.kind == TokenKind.OPEN)
        if token.kind == TokenKind.COMMENT and mover == color and not depth and token.start:
            comment: Span = game_records.span_of(records, token.start, token.end)
            clocks_and_evals.read_comment(comment, address(found), mover)
        elif token.kind == TokenKind.MOVE and not depth:
            if mover == color:
                return ABSENT < found.clock_ms <= 0
            mover ^= 1
    return False
