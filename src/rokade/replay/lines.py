"""Plays the main line and its variations. An error ends only the line that it is in."""

import cython
from cython.cimports.rokade.buffer import Flag, Void
from cython.cimports.rokade.engine.endings import remember
from cython.cimports.rokade.engine.material import is_insufficient_material
from cython.cimports.rokade.engine.moves import disambiguate, has_legal_move
from cython.cimports.rokade.engine.position import play
from cython.cimports.rokade.engine.types import (
    AMBIGUOUS,
    FIVEFOLD_REPETITION,
    GIVES_CHECK,
    GIVES_MATE,
    INSUFFICIENT_MATERIAL,
    NO_ENDING,
    NO_MOVE,
    NO_PIECE,
    NULL_MOVE,
    PAWN,
    QUEEN,
    ROOK,
    SEVENTY_FIVE_MOVES,
    Bitboard,
    Count,
    Move,
    PositionPtr,
    bit,
    captured_by,
    lowest_bit,
)
from cython.cimports.rokade.notation.resolve import ORIGINS, resolve, resolve_as_castling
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
)
from cython.cimports.rokade.reading.findings import (
    AMBIGUOUS_MOVE,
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
        replay.rules.language == ANY_LANGUAGE
        and replay.score.outcome.language == ENGLISH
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
def second_look(replay: ReplayPtr, line: LinePtr, token: TokenPtr, move: Move) -> Move:
    """For what is not simply a legal move. Notes the error and returns `NO_MOVE` if it is one."""
    position: PositionPtr = cython.address(line.position)
    written: WrittenPtr = cython.address(token.written)
    lettering: LetteringPtr = cython.address(LETTERINGS.rows[replay.score.outcome.language])
    foreign: Letters = foreign_letters(replay, token)
    if written.form == NULL_FORM and not (line.depth or replay.rules.allow_null_moves):
        note_token(replay, NULL_IN_MAIN_LINE, line, token, 0)
        return NO_MOVE
    if foreign == bit(LETTER_P) and as_english_pawn(replay, position, written):
        move = resolve(position, written, lettering)
    elif foreign and replay.rules.language == ANY_LANGUAGE:
        note_token(replay, MIXED_LANGUAGE, line, token, native_move(replay, foreign))
        return NO_MOVE
    elif foreign:
        note_token(replay, FOREIGN_LETTER, line, token, lowest_bit(foreign))
        return NO_MOVE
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
        (repetitions >= 3)
        | (position.halfmove_clock >= 100)
        | (heavy == 0)
        | (position.key == replay.rules.wanted_position)
    ):
        note_milestones(replay, line, repetitions)


@cython.cfunc
@cython.nogil
def look_closer(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Flag:
    """The checks before a move that few moves need. False if the line ends here."""
    if token.number and not check_number(replay, line, token):
        token.move = NO_MOVE
        note_token(replay, UNKNOWN_WORD, line, token, 0)
        return False
    move: Move = token.move
    token.move = NO_MOVE
    if not move or move & (AMBIGUOUS | NULL_MOVE) or token.written.captured:
        move = second_look(replay, line, token, move)
    token.move = move
    if not move:
        return False
    if replay.drawn_by and not line.depth:
        note_token(replay, PLAY_AFTER_DRAW, line, token, replay.drawn_by)
        replay.drawn_by, replay.is_past_draw = NO_ENDING, True
    check_marks(replay, line, token)
    return not is_swamped(replay)


@cython.cfunc
@cython.inline
@cython.nogil
def is_doubtful(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Flag:
    """Gathered without branches, as it is nearly always false."""
    move: Move = token.move
    expected: Count = line.position.fullmove_number + line.renumbered
    is_misnumbered: Flag = (token.number != 0) & (
        (token.number != expected) | (token.numbering > line.position.turn)
    )
    harmless: Count = MARK_CHECK | MARK_MAYBE_PIECE | MARK_CAPTURE * (captured_by(move) != NO_PIECE)
    return (
        (move == NO_MOVE)
        | move & (AMBIGUOUS | NULL_MOVE)
        | is_misnumbered
        | token.written.marks & ~harmless
        | token.written.captured
        | replay.drawn_by
        | replay.rules.strict
    )


@cython.cfunc
@cython.inline
@cython.nogil
def play_token(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Flag:
    position: PositionPtr = cython.address(line.position)
    token.move = resolve(position, cython.address(token.written), cython.address(replay.lettering))
    is_checked: Flag = is_doubtful(replay, line, token)
    if is_checked and not look_closer(replay, line, token):
        return False
    before = cython.declare(Line)
    # Whether a check mark is true shows only afterwards, so keep the position to report it from.
    to_verify: Flag = token.written.marks & MARK_CHECK and not is_checked
    if to_verify:
        before = line[0]
    if replay.rules.describe:
        token.move = disambiguate(position, token.move)
    play(position, token.move)
    line.ply += 1
    if to_verify and not position.checkers:
        check_marks(replay, cython.address(before), token)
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
