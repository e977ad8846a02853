"""Plays the main line and its variations. An error ends only the line that it is in."""

import cython
from cython import address, cast, declare
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import bitboards, moves as engine_moves, position as positions
from cython.cimports.rokade.engine.bitboards import DARK_SQUARES, Bitboard, bit
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.move_bits import NO_MOVE, Move
from cython.cimports.rokade.engine.piece_types import BLACK, KING
from cython.cimports.rokade.game.model import cursor as cursors
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.findings import Cause, FindingPtr
from cython.cimports.rokade.game.model.games import Manner
from cython.cimports.rokade.game.model.outcomes import Result
from cython.cimports.rokade.game.model.tokens import TokenKind, TokenPtr
from cython.cimports.rokade.notation import reader as readers
from cython.cimports.rokade.notation.letterings import LETTERINGS
from cython.cimports.rokade.notation.packed_move import (
    Letters,
    Mark,
    PackedMove,
    PackedMovePtr,
    WrittenForm,
)
from cython.cimports.rokade.notation.reader import Objection, Reader, ReaderPtr
from cython.cimports.rokade.notation.resolve import ORIGINS
from cython.cimports.rokade.replay import (
    language as languages,
    marks as mark_checks,
    milestones,
    plain_moves,
    state,
)
from cython.cimports.rokade.replay.state import Line, LinePtr, ReplayPtr


@cython.cfunc
@cython.nogil
def signals_result(replay: ReplayPtr, token: TokenPtr) -> Flag:
    """On an electronic board both kings go to the centre: to its light squares if White has won."""
    centre: Bitboard = bit(27) | bit(28) | bit(35) | bit(36)
    result: Count = replay.record.written_result or replay.record.tag_result
    if result in (Result.WHITE_WINS, Result.BLACK_WINS):
        centre &= DARK_SQUARES if result == Result.BLACK_WINS else ~DARK_SQUARES
    cursor: Cursor = cursors.main_line(replay.records, replay.record)
    cursor.following = token
    count: Count = 0
    while cursors.next_token(address(cursor)):
        written: PackedMovePtr = address(cursor.token.written)
        if cursor.token.kind == TokenKind.MOVE:
            is_king: Flag = replay.lettering.pieces[written.letter] == KING
            count += 1 if is_king and written.target < 64 and centre & bit(written.target) else 3
    return count <= 2


@cython.cfunc
@cython.nogil
def cause_of(objection: Objection) -> Cause:
    if objection == Objection.NOT_LEGAL:
        return Cause.ILLEGAL_MOVE
    if objection == Objection.NULL_NOT_ALLOWED:
        return Cause.NULL_IN_MAIN_LINE
    if objection == Objection.NO_SUCH_LETTER:
        return Cause.FOREIGN_LETTER
    if objection == Objection.OTHER_LANGUAGE:
        return Cause.MIXED_LANGUAGE
    return Cause.AMBIGUOUS_MOVE if objection else Cause.SET_ASIDE


@cython.cfunc
@cython.nogil
def note_objection(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Void:
    cause: Cause = cause_of(replay.reader.objection)
    foreign: Letters = readers.foreign_letters(address(replay.reader), address(token.written))
    detail: Count = 0
    if cause == Cause.FOREIGN_LETTER:
        detail = bitboards.lowest_bit(foreign)
    elif cause == Cause.MIXED_LANGUAGE:
        detail = languages.native_move(replay, foreign)
    elif (
        cause == Cause.ILLEGAL_MOVE
        and not line.depth
        and not line.position.variant
        and signals_result(replay, token)
    ):
        cause = Cause.KINGS_IN_CENTRE
    state.note_token(replay, cause, line, token, detail)


@cython.cfunc
@cython.nogil
def read_token(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Move:
    reader: ReaderPtr = address(replay.reader)
    reader.allows_null_moves = line.depth or replay.rules.allow_null_moves
    reader.minds_case = replay.record.tag_count and not replay.has_lower_case
    move: Move = readers.read_move(reader, address(line.position), address(token.written))
    if not move:
        note_objection(replay, line, token)
    elif reader.language != replay.record.outcome.language:
        languages.use_language(replay, reader.language)
    replay.writes_long |= token.written.form == WrittenForm.FROM_SQUARE
    return move


@cython.cfunc
@cython.nogil
def choose_reading(replay: ReplayPtr, position: PositionPtr, cursor: Cursor) -> Void:
    """ "e4 - e5" is one move if the mover has a piece on e4, and then it cannot be two.

    It is one miswritten move if the game is in long notation, or if Black would begin a last pair.
    """
    token: TokenPtr = cursor.token
    origins: Bitboard = ORIGINS[token.written.origin_file][token.written.origin_rank]
    is_one: Flag = origins & position.colors[position.turn] != 0 or replay.writes_long
    if not is_one and position.turn == BLACK:
        cursor.following += 2
        while cursors.next_note(address(cursor)):
            pass
        is_one = cursor.following == cursor.end
    token.kind = TokenKind.MOVE if is_one else TokenKind.SKIPPED
    token[1].kind = token[2].kind = TokenKind.SKIPPED if is_one else TokenKind.MOVE


@cython.cfunc
@cython.nogil
def play_with_care(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Flag:
    """Plays any move, with every check. False if the line ends here."""
    if token.number and not mark_checks.check_number(replay, line, token):
        state.note_token(replay, Cause.UNKNOWN_WORD, line, token, 0)
        return False
    token.move = read_token(replay, line, token)
    if not token.move:
        return False
    if replay.drawn_by and not line.depth:
        state.note_token(replay, Cause.PLAY_AFTER_DRAW, line, token, replay.drawn_by)
        replay.drawn_by, replay.is_past_draw = Ending.NO_ENDING, True
    if token.written.marks or token.written.captured or replay.rules.strict:
        mark_checks.check_marks(replay, line, token)
    if state.is_swamped(replay):
        token.move = NO_MOVE
        return False
    token.move = engine_moves.disambiguate(address(line.position), token.move)
    positions.play(address(line.position), token.move)
    line.ply += 1
    if replay.rules.describe and line.position.checkers | line.position.variant:
        token.move |= engine_moves.signs_of(address(line.position))
    milestones.follow_line(replay, line)
    if line.position.variant and not line.depth:  # it may be dead with pawns on the board
        milestones.note_milestones(replay, line)
    return True


@cython.cfunc
@cython.nogil
def next_branching(cursor: Cursor) -> TokenPtr:
    """The move that the next variation stands in for, or else the end of the line."""
    last: TokenPtr = cursor.following
    while cursors.next_in_game(address(cursor)):
        if cursor.token.kind == TokenKind.OPEN:
            return last
        if cursor.token.kind in (TokenKind.MOVE, TokenKind.SKIPPED):
            last = cursor.token
    return cursor.end


@cython.cfunc
@cython.nogil
def note_later_slips(replay: ReplayPtr, cursor: Cursor) -> Void:
    """Without tags, so that a scan or a typed score can be mended in one go."""
    is_in_words: Flag = cursor.token.kind == TokenKind.BROKEN
    if is_in_words and cursor.token.number != Cause.UNKNOWN_WORD:
        return
    while replay.record.manner != Manner.TAGGED and cursors.next_token(address(cursor)):
        token: TokenPtr = cursor.token
        is_slip: Flag = token.kind == TokenKind.BROKEN and token.number == Cause.UNKNOWN_WORD
        if is_slip and (replay.record.manner == Manner.IN_PROSE or not is_in_words):
            state.note(replay, Cause.UNKNOWN_WORD, token.start, token.end, 0)
        is_in_words = is_slip


@cython.cfunc
@cython.nogil
def note_unplayed(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Void:
    """For a fault that an earlier run put in a comment. The board must still bear it out."""
    cause: Cause = cast(Cause, token.number)
    language: Count = token[1].number
    detail: Count = 0
    if cause in (
        Cause.ILLEGAL_MOVE,
        Cause.AMBIGUOUS_MOVE,
        Cause.MIXED_LANGUAGE,
        Cause.FOREIGN_LETTER,
    ):
        reader: Reader = Reader(
            language, 0, cause == Cause.FOREIGN_LETTER, True, True, Objection.NO_OBJECTION
        )
        written: PackedMove = token.written
        reader.letters = LETTERINGS[language].letters
        readers.read_move(address(reader), address(line.position), address(written))
        cause, detail = cause_of(reader.objection), -1
        if cause == Cause.FOREIGN_LETTER:
            detail = bitboards.lowest_bit(
                readers.foreign_letters(address(reader), address(written))
            )
    finding: FindingPtr = state.note_token(
        replay, Cause.SET_ASIDE if cause == Cause.BAD_FEN else cause, line, token, detail
    )
    if finding:
        finding.language = language + 1


@cython.cfunc
@cython.nogil
def note_broken(replay: ReplayPtr, line: LinePtr, cursor: Cursor) -> Void:
    token: TokenPtr = cursor.token
    if cursor.following < cursor.end and cursor.following.kind == TokenKind.UNPLAYED:
        note_unplayed(replay, line, token)
    else:
        state.note_token(replay, cast(Cause, token.number), line, token, 0)
    replay.record.outcome.has_position &= token.number != Cause.NO_START_POSITION


def play_line(replay: ReplayPtr, line: LinePtr, cursor: Cursor) -> Flag:
    """Whether it could be played to its end."""
    before = declare(Line)  # the line without its last move, for a variation to start from
    first_ply: Count = line.ply
    has_variations: Flag = replay.record.has_variations
    is_loose: Flag = replay.record.is_loose
    branching: TokenPtr = next_branching(cursor) if has_variations else cursor.end
    while True:
        if not (replay.needs_care or replay.drawn_by):
            cursor.following = plain_moves.play_plain_moves(
                replay, line, cursor.following, branching
            )
        if not cursors.next_token(address(cursor)):
            return True
        token: TokenPtr = cursor.token
        if (
            is_loose
            and token.kind in (TokenKind.MOVE, TokenKind.SKIPPED)
            and token.written.marks & Mark.JOINS
        ):
            choose_reading(replay, address(line.position), cursor)
        if token.kind == TokenKind.MOVE:
            if has_variations:
                before = line[0]
            if not play_with_care(replay, line, token):
                note_later_slips(replay, cursor)
                return False
        elif token.kind == TokenKind.OPEN and line.ply > first_ply:
            variation: Line = before
            variation.depth += 1
            play_line(replay, address(variation), cursors.variation_at(address(cursor)))
            branching = next_branching(cursor)
        elif token.kind == TokenKind.OPEN:
            state.note(replay, Cause.VARIATION_WITHOUT_MOVE, token.start, token.end, 0)
        elif token.kind == TokenKind.WARNING and token.number in (
            Cause.OTHER_MOVE,
            Cause.EARLIER_END,
        ):
            state.note_token(replay, cast(Cause, token.number), line, token, 0)
        elif token.kind == TokenKind.WARNING:
            state.note(replay, cast(Cause, token.number), token.start, token.end, 0)
        elif token.kind == TokenKind.BROKEN:
            note_broken(replay, line, cursor)
            note_later_slips(replay, cursor)
            return False
