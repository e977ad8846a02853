"""Plays the main line and its variations. An error ends only the line that it is in."""

import cython
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine.bitboards import NO_SQUARE, Bitboard, Square, lowest_bit, rarely
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.endings import (
    FIVEFOLD_REPETITION,
    INSUFFICIENT_MATERIAL,
    NO_ENDING,
    SEVENTY_FIVE_MOVES,
    remember,
)
from cython.cimports.rokade.engine.material import is_insufficient_material
from cython.cimports.rokade.engine.men import BLACK, NO_PIECE, PAWN, QUEEN, ROOK, Piece
from cython.cimports.rokade.engine.moves import (
    disambiguate,
    find_move,
    has_legal_move,
    plain_origin,
)
from cython.cimports.rokade.engine.played import (
    AMBIGUOUS,
    EN_PASSANT,
    GIVES_CHECK,
    GIVES_MATE,
    NO_MOVE,
    Move,
    new_move,
    origin_of,
)
from cython.cimports.rokade.engine.position import play, play_plain
from cython.cimports.rokade.game.cursor import Cursor, next_note, next_token, variation_at
from cython.cimports.rokade.game.findings import (
    AMBIGUOUS_MOVE,
    FALSE_CHECK,
    FOREIGN_LETTER,
    ILLEGAL_MOVE,
    MIXED_LANGUAGE,
    NULL_IN_MAIN_LINE,
    PLAY_AFTER_DRAW,
    UNKNOWN_WORD,
    VARIATION_WITHOUT_MOVE,
    FindingPtr,
)
from cython.cimports.rokade.game.outcomes import OutcomePtr
from cython.cimports.rokade.game.tokens import (
    BROKEN_TOKEN,
    MOVE_TOKEN,
    OPEN_TOKEN,
    SKIPPED_TOKEN,
    WARNING_TOKEN,
    TokenPtr,
)
from cython.cimports.rokade.notation.reader import (
    NO_SUCH_LETTER,
    NOT_LEGAL,
    NULL_NOT_ALLOWED,
    OTHER_LANGUAGE,
    ReaderPtr,
    foreign_letters,
    read_move,
)
from cython.cimports.rokade.notation.resolve import ORIGINS
from cython.cimports.rokade.notation.written import (
    FROM_SQUARE,
    MARK_CAPTURE,
    MARK_CHECK,
    MARK_JOINS,
    Letters,
    WrittenPtr,
    is_unusual,
)
from cython.cimports.rokade.replay.language import native_move, use_language
from cython.cimports.rokade.replay.marks import check_marks, check_number
from cython.cimports.rokade.replay.state import (
    Line,
    LinePtr,
    ReplayPtr,
    is_swamped,
    note,
    note_token,
)


@cython.cfunc
@cython.nogil
def note_objection(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Void:
    objection: Count = replay.reader.objection
    foreign: Letters = foreign_letters(cython.address(replay.reader), cython.address(token.written))
    if objection == NULL_NOT_ALLOWED:
        note_token(replay, NULL_IN_MAIN_LINE, line, token, 0)
    elif objection == NO_SUCH_LETTER:
        note_token(replay, FOREIGN_LETTER, line, token, lowest_bit(foreign))
    elif objection == OTHER_LANGUAGE:
        note_token(replay, MIXED_LANGUAGE, line, token, native_move(replay, foreign))
    else:
        note_token(
            replay, ILLEGAL_MOVE if objection == NOT_LEGAL else AMBIGUOUS_MOVE, line, token, 0
        )


@cython.cfunc
@cython.nogil
def read_token(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Move:
    reader: ReaderPtr = cython.address(replay.reader)
    reader.allows_null_moves = line.depth or replay.rules.allow_null_moves
    reader.minds_case = replay.score.tag_count and not replay.has_lower_case
    move: Move = read_move(reader, cython.address(line.position), cython.address(token.written))
    if not move:
        note_objection(replay, line, token)
    elif reader.language != replay.score.outcome.language:
        use_language(replay, reader.language)
    replay.writes_long |= token.written.form == FROM_SQUARE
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
        while next_note(cython.address(cursor)):
            pass
        is_one = cursor.following == cursor.end
    token.kind = MOVE_TOKEN if is_one else SKIPPED_TOKEN
    token[1].kind = token[2].kind = SKIPPED_TOKEN if is_one else MOVE_TOKEN


def note_milestones(replay: ReplayPtr, line: LinePtr, repetitions: Count) -> Void:
    """The first chance to claim a draw, and the draws that need no claim (FIDE Laws 5.2.2, 9.6)."""
    outcome: OutcomePtr = cython.address(replay.score.outcome)
    position: PositionPtr = cython.address(line.position)
    outcome.reached_position |= position.key == replay.rules.wanted_position
    if repetitions >= 3 and not outcome.first_threefold_ply:
        outcome.first_threefold_ply = line.ply
    if (
        position.halfmove_clock >= 100
        and not outcome.first_fifty_moves_ply
        and has_legal_move(position)
    ):
        outcome.first_fifty_moves_ply = line.ply
    if replay.is_past_draw:
        return
    if is_insufficient_material(position):
        replay.drawn_by = INSUFFICIENT_MATERIAL
    elif repetitions >= 5:
        replay.drawn_by = FIVEFOLD_REPETITION
    elif position.halfmove_clock >= 150:
        replay.drawn_by = SEVENTY_FIVE_MOVES


@cython.cfunc
@cython.inline
@cython.nogil
def follow_main_line(replay: ReplayPtr, line: LinePtr) -> Void:
    position: PositionPtr = cython.address(line.position)
    repetitions: Count = remember(cython.address(replay.history), position)
    heavy: Bitboard = position.pieces[PAWN] | position.pieces[ROOK] | position.pieces[QUEEN]
    if (
        repetitions >= 3
        or position.halfmove_clock >= 100
        or not heavy
        or position.key == replay.rules.wanted_position
    ):
        note_milestones(replay, line, repetitions)


@cython.cfunc
@cython.nogil
def play_with_care(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Flag:
    """Plays any move, with every check. False if the line ends here."""
    if token.number and not check_number(replay, line, token):
        note_token(replay, UNKNOWN_WORD, line, token, 0)
        return False
    token.move = read_token(replay, line, token)
    if not token.move:
        return False
    if replay.drawn_by and not line.depth:
        note_token(replay, PLAY_AFTER_DRAW, line, token, replay.drawn_by)
        replay.drawn_by, replay.is_past_draw = NO_ENDING, True
    if token.written.marks or token.written.captured or replay.rules.strict:
        check_marks(replay, line, token)
    if is_swamped(replay):
        token.move = NO_MOVE
        return False
    token.move = disambiguate(cython.address(line.position), token.move)
    play(cython.address(line.position), token.move)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
def play_if_plain(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Flag:
    """The short way, for the nine moves in ten on which there is nothing to remark."""
    position: PositionPtr = cython.address(line.position)
    written: WrittenPtr = cython.address(token.written)
    target: Square = written.target
    captured: Piece = position.board[target]
    expected: Count = position.fullmove_number + line.renumbered
    if rarely(
        is_unusual(written)
        | (written.marks & MARK_CAPTURE > captured)
        | min(token.number, token.number ^ expected)
        | (token.numbering > position.turn)
        | replay.drawn_by
        | replay.rules.strict
    ):
        return False
    piece: Piece = replay.lettering.pieces[written.letter]
    origins: Bitboard = ORIGINS[written.origin_file][written.origin_rank]
    origin: Square = plain_origin(position, piece, origins, target)
    move: Move
    if rarely(origin == NO_SQUARE):
        move = find_move(position, piece, origins, target, NO_PIECE)
        if not move or move & (AMBIGUOUS | EN_PASSANT):
            return False
        origin = origin_of(move)
    move = new_move(position, origin, target, piece, captured, NO_PIECE)
    token.move = disambiguate(position, move) if replay.rules.describe else move
    play_plain(position, move, origin, target, piece, captured)
    if rarely(written.marks & MARK_CHECK) and not position.checkers:
        note_false_check(replay, line, token)
    return True


@cython.cfunc
@cython.nogil
def note_false_check(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Void:
    """This one shows only once the move has been played."""
    finding: FindingPtr = note_token(replay, FALSE_CHECK, line, token, 0)
    if finding:
        finding.numbered_ply -= 1


@cython.cfunc
@cython.inline
@cython.nogil
def play_token(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Flag:
    position: PositionPtr = cython.address(line.position)
    if not play_if_plain(replay, line, token) and not play_with_care(replay, line, token):
        return False
    line.ply += 1
    if replay.rules.describe and position.checkers:
        token.move |= GIVES_CHECK | GIVES_MATE * (not has_legal_move(position))
    if not line.depth:
        follow_main_line(replay, line)
    return True


def play_line(replay: ReplayPtr, line: LinePtr, cursor: Cursor) -> Flag:
    """Whether it could be played to its end."""
    before = cython.declare(Line)  # the line without its last move, for a variation to start from
    first_ply: Count = line.ply
    has_variations: Flag = replay.score.has_variations
    is_loose: Flag = replay.score.is_loose
    while next_token(cython.address(cursor)):
        token: TokenPtr = cursor.token
        if (
            is_loose
            and token.kind in (MOVE_TOKEN, SKIPPED_TOKEN)
            and token.written.marks & MARK_JOINS
        ):
            choose_reading(replay, cython.address(line.position), cursor)
        if token.kind == MOVE_TOKEN:
            if has_variations:
                before = line[0]
            if not play_token(replay, line, token):
                return False
        elif token.kind == OPEN_TOKEN and line.ply > first_ply:
            variation: Line = before
            variation.depth += 1
            play_line(replay, cython.address(variation), variation_at(cython.address(cursor)))
        elif token.kind == OPEN_TOKEN:
            note(replay, VARIATION_WITHOUT_MOVE, token.start, token.end, 0)
        elif token.kind == WARNING_TOKEN:
            note(replay, token.number, token.start, token.end, 0)
        elif token.kind == BROKEN_TOKEN:
            note_token(replay, token.number, line, token, 0)
            return False
    return True
