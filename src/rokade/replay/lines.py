"""Plays the main line and its variations. An error ends only the line that it is in."""

import cython
from cython.cimports.rokade.buffer import Flag, Void
from cython.cimports.rokade.engine.endings import remember
from cython.cimports.rokade.engine.material import is_insufficient_material
from cython.cimports.rokade.engine.moves import (
    disambiguate,
    find_move,
    has_legal_move,
    plain_origin,
)
from cython.cimports.rokade.engine.position import play, play_plain
from cython.cimports.rokade.engine.types import (
    AMBIGUOUS,
    EN_PASSANT,
    FIVEFOLD_REPETITION,
    GIVES_CHECK,
    GIVES_MATE,
    INSUFFICIENT_MATERIAL,
    NO_ENDING,
    NO_MOVE,
    NO_PIECE,
    NO_SQUARE,
    PAWN,
    QUEEN,
    ROOK,
    SEVENTY_FIVE_MOVES,
    Bitboard,
    Count,
    Move,
    Piece,
    PositionPtr,
    Square,
    bit,
    lowest_bit,
    new_move,
    origin_of,
    rarely,
)
from cython.cimports.rokade.notation.resolve import (
    ORIGINS,
    resolve,
    resolve_as_castling,
)
from cython.cimports.rokade.notation.written import (
    ANY_LINE,
    DUTCH,
    ENGLISH,
    LETTER_B,
    LETTER_D,
    LETTER_K,
    LETTER_P,
    LETTERINGS,
    MARK_CAPTURE,
    MARK_CHECK,
    MARK_JOINS,
    MARK_LOWER_CASE,
    MARK_MAYBE_PIECE,
    NULL_FORM,
    PLAIN,
    LetteringPtr,
    Letters,
    Written,
    WrittenPtr,
    is_unusual,
)
from cython.cimports.rokade.reading.findings import (
    AMBIGUOUS_MOVE,
    FALSE_CHECK,
    FOREIGN_LETTER,
    ILLEGAL_MOVE,
    MIXED_LANGUAGE,
    NULL_IN_MAIN_LINE,
    PLAY_AFTER_DRAW,
    UNKNOWN_WORD,
    VARIATION_WITHOUT_MOVE,
)
from cython.cimports.rokade.reading.records import (
    BROKEN_TOKEN,
    CLOSE_TOKEN,
    MOVE_TOKEN,
    OPEN_TOKEN,
    SKIPPED_TOKEN,
    WARNING_TOKEN,
    FaultPtr,
    OutcomePtr,
    TokenPtr,
    end_of_line,
)
from cython.cimports.rokade.replay.language import (
    foreign_letters,
    native_move,
    use_language,
    usual_language,
)
from cython.cimports.rokade.replay.marks import check_marks, check_number
from cython.cimports.rokade.replay.state import (
    ANY_LANGUAGE,
    Line,
    LinePtr,
    ReplayPtr,
    is_swamped,
    note,
    note_token,
)


@cython.cfunc
@cython.nogil
def as_english_pawn(replay: ReplayPtr, position: PositionPtr, written: WrittenPtr) -> Flag:
    """P beside English letters is a pawn, unless a Dutch knight could be meant."""
    return (
        replay.score.outcome.language == ENGLISH
        and written.promotion != LETTER_P
        and not (
            written.letter == LETTER_P
            and resolve(position, written, cython.address(LETTERINGS.rows[DUTCH]))
        )
    )


@cython.cfunc
@cython.nogil
def as_lower_case_piece(replay: ReplayPtr, position: PositionPtr, token: TokenPtr) -> Move:
    """Reads "bc4" as a bishop's move and "dh5" as a queen's, now that no pawn can play them."""
    written: Written = token.written
    is_tidy_capture: Flag = (
        written.marks & MARK_CAPTURE and abs(written.origin_file - (written.target & 7)) == 1
    )
    if (
        is_tidy_capture
        and replay.score.tag_count
        and replay.score.letters
        and not replay.has_lower_case
    ):
        return NO_MOVE
    written.letter = LETTER_B if written.origin_file == 1 else LETTER_D
    written.origin_file, written.form = ANY_LINE, PLAIN
    written.marks |= MARK_LOWER_CASE
    language: Count = replay.score.outcome.language
    if replay.rules.language == ANY_LANGUAGE and not replay.score.letters & ~bit(LETTER_K):
        language = usual_language(bit(written.letter))
    move: Move = resolve(
        position, cython.address(written), cython.address(LETTERINGS.rows[language])
    )
    if move and move != AMBIGUOUS:
        token.written = written
        replay.score.letters |= bit(written.letter)
        use_language(replay, language)
    return move if move != AMBIGUOUS else NO_MOVE


@cython.cfunc
@cython.nogil
def interpret(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Move:
    """The move in any reading that is allowed. Failing that, notes why and returns `NO_MOVE`."""
    position: PositionPtr = cython.address(line.position)
    written: WrittenPtr = cython.address(token.written)
    lettering: LetteringPtr = cython.address(LETTERINGS.rows[replay.score.outcome.language])
    foreign: Letters = foreign_letters(replay, token)
    if written.form == NULL_FORM and not (line.depth or replay.rules.allow_null_moves):
        note_token(replay, NULL_IN_MAIN_LINE, line, token, 0)
        return NO_MOVE
    if foreign and replay.rules.language != ANY_LANGUAGE:
        note_token(replay, FOREIGN_LETTER, line, token, lowest_bit(foreign))
        return NO_MOVE
    if foreign and not (foreign == bit(LETTER_P) and as_english_pawn(replay, position, written)):
        note_token(replay, MIXED_LANGUAGE, line, token, native_move(replay, foreign))
        return NO_MOVE
    move: Move = resolve(position, written, lettering)
    if not move:
        move = resolve_as_castling(position, written, lettering)
    if not move and written.marks & MARK_MAYBE_PIECE:
        move = as_lower_case_piece(replay, position, token)
    if not move or move == AMBIGUOUS:
        note_token(replay, AMBIGUOUS_MOVE if move else ILLEGAL_MOVE, line, token, 0)
        return NO_MOVE
    return move


@cython.cfunc
@cython.nogil
def choose_reading(position: PositionPtr, token: TokenPtr) -> Void:
    """ "e4 - e5" is one move if the mover has a piece on e4, and then it cannot be two."""
    origins: Bitboard = ORIGINS[token.written.origin_file][token.written.origin_rank]
    is_one: Flag = origins & position.colors[position.turn] != 0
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
    token.move = interpret(replay, line, token)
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
    fault: FaultPtr = note_token(replay, FALSE_CHECK, line, token, 0)
    if fault:
        fault.half_moves -= 1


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


@cython.cfunc
@cython.nogil
def play_variation(replay: ReplayPtr, before: LinePtr, opening: TokenPtr) -> TokenPtr:
    """Returns the token that closes it."""
    variation: Line = before[0]
    variation.depth += 1
    return end_of_line(play_line(replay, cython.address(variation), opening + 1), replay.end)


def play_line(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> TokenPtr:
    """Returns the token that closes the line, or the one that could not be played."""
    before = cython.declare(Line)  # the line without its last move, for a variation to start from
    first_ply: Count = line.ply
    end: TokenPtr = replay.end
    has_variations: Flag = replay.score.has_variations
    is_loose: Flag = replay.score.is_loose
    while token < end:
        if (
            is_loose
            and token.kind in (MOVE_TOKEN, SKIPPED_TOKEN)
            and token.written.marks & MARK_JOINS
        ):
            choose_reading(cython.address(line.position), token)
        if token.kind == MOVE_TOKEN:
            if has_variations:
                before = line[0]
            if not play_token(replay, line, token):
                break
        elif token.kind == OPEN_TOKEN and line.ply > first_ply:
            token = play_variation(replay, cython.address(before), token)
        elif token.kind == OPEN_TOKEN:
            note(replay, VARIATION_WITHOUT_MOVE, token.start, token.end, 0)
            token = end_of_line(token + 1, end)
        elif token.kind == WARNING_TOKEN:
            note(replay, token.number, token.start, token.end, 0)
        elif token.kind == BROKEN_TOKEN:
            note_token(replay, token.number, line, token, 0)
            break
        elif token.kind == CLOSE_TOKEN:
            break
        token += 1
    return token
