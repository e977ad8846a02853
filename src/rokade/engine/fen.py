"""FEN in and out, with X-FEN and Shredder castling rights for Chess960."""

import cython
from cython import address, cast, declare, sizeof
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memchr, memcmp, memcpy, memmove, memset
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Byte, Count, Flag, Out, Size, Text, Void
from cython.cimports.rokade.bytescan import EACH_BYTE, Span
from cython.cimports.rokade.engine import attacks, bitboards, boards, position as positions
from cython.cimports.rokade.engine.bitboards import BACK_RANKS, NO_SQUARE, Bitboard, Square, bit
from cython.cimports.rokade.engine.boards import Position, PositionPtr, Variant
from cython.cimports.rokade.engine.fen import MAX_FEN_SIZE, FenProblem, Field, write_square
from cython.cimports.rokade.engine.piece_types import (
    BLACK,
    KING,
    KNIGHT,
    NO_PIECE,
    PAWN,
    ROOK,
    WHITE,
    Color,
    Piece,
)
from cython.cimports.rokade.engine.position import IN_VARIANT
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr

import rokade.engine.variants.engine  # noqa: F401
from rokade.engine.variants.names import STARTS

PROBLEMS: dict[int, str] = {
    FenProblem.BOARD: "fen-board",
    FenProblem.TURN: "fen-turn",
    FenProblem.COUNTERS: "fen-counters",
    FenProblem.KINGS: "fen-kings",
    FenProblem.PAWN_RANK: "fen-pawn-rank",
    FenProblem.TOO_MANY: "fen-too-many-pieces",
    FenProblem.CASTLING: "fen-castling",
    FenProblem.STALE_CASTLING: "fen-castling",
    FenProblem.MISSING: "fen-missing",
    FenProblem.EN_PASSANT: "fen-en-passant",
    FenProblem.WAITING_IN_CHECK: "fen-waiting-side-in-check",
    FenProblem.IMPOSSIBLE_CHECK: "fen-impossible-check",
}
LETTERS = declare(Text, b" PNBRQK")
LOWER_CASE = declare(Byte, 32)


@cython.cfunc
@cython.nogil
def piece_lettered(letter: Byte) -> Piece:
    piece: Piece
    for piece in range(PAWN, KING + 1):
        if letter & ~LOWER_CASE == LETTERS[piece]:
            return piece
    return NO_PIECE


@cython.cfunc
@cython.nogil
def read_pockets(position: PositionPtr, text: Text, size: Size) -> Flag:
    """Lichess writes them as a ninth rank, and python-chess in brackets."""
    size -= text[0] == ord("[") and text[size - 1] == ord("]")
    index: Size
    for index in range(1, size):
        if PAWN <= piece_lettered(text[index]) < KING:
            position.pockets[text[index] & LOWER_CASE != 0][piece_lettered(text[index])] += 1
        elif text[index] != ord("-"):
            return False
    return size - 1 + bitboards.count_squares(boards.occupied(position)) <= 63


@cython.cfunc
@cython.nogil
def read_board(position: PositionPtr, field: Field) -> Flag:
    rank: Count = 7
    file: Count = 0
    index: Size
    for index in range(field.size):
        letter: Byte = field.text[index]
        if letter == ord("/") and file == 8 and rank > 0:
            rank -= 1
            file = 0
        elif ord("1") <= letter <= ord("8") and file < 8:
            file += letter - ord("0")
        elif piece_lettered(letter) and file < 8:
            positions.place(
                position, letter & LOWER_CASE != 0, piece_lettered(letter), 8 * rank + file
            )
            file += 1
        elif position.variant == Variant.CRAZYHOUSE and letter == ord("~") and 0 < file <= 8:
            position.promoted |= bit(8 * rank + file - 1) & boards.occupied(position)
        elif position.variant == Variant.CRAZYHOUSE and letter in b"/[" and file == 8 and rank == 0:
            return read_pockets(position, field.text + index, field.size - index)
        else:
            return False
    return rank == 0 and file == 8


@cython.cfunc
@cython.nogil
def check_variant_pieces(position: PositionPtr) -> FenProblem:
    rules: RulesPtr = RULES + position.variant
    color: Color
    for color in range(2 if rules.kings else 0):
        kings: Count = bitboards.count_squares(position.colors[color] & position.pieces[KING])
        has_exploded: Flag = (
            position.variant == Variant.ATOMIC and not kings and position.pieces[KING] != 0
        )
        if kings != rules.kings >> color & 1 and not has_exploded:
            return FenProblem.KINGS
    misplaced: Bitboard = position.pieces[PAWN] & BACK_RANKS
    if position.variant == Variant.HORDE:
        misplaced &= ~(position.colors[WHITE] & bitboards.home_rank(WHITE))
    return FenProblem.PAWN_RANK if misplaced else FenProblem.OK


@cython.cfunc
@cython.nogil
def check_pieces(position: PositionPtr) -> FenProblem:
    if position.variant:
        return check_variant_pieces(position)
    color: Color
    for color in range(2):
        ours: Bitboard = position.colors[color]
        if bitboards.count_squares(ours & position.pieces[KING]) != 1:
            return FenProblem.KINGS
        if (
            bitboards.count_squares(ours) > 16
            or bitboards.count_squares(ours & position.pieces[PAWN]) > 8
        ):
            return FenProblem.TOO_MANY
    return FenProblem.PAWN_RANK if position.pieces[PAWN] & BACK_RANKS else FenProblem.OK


@cython.cfunc
@cython.nogil
def outer_rook(position: PositionPtr, color: Color, kingside: Flag) -> Bitboard:
    left: Bitboard = bit(boards.king_of(position, color)) - 1
    rooks: Bitboard = position.pieces[ROOK] & position.colors[color] & bitboards.home_rank(color)
    rooks &= ~left if kingside else left
    if not rooks:
        return 0
    return bit(bitboards.highest_bit(rooks) if kingside else bitboards.lowest_bit(rooks))


@cython.cfunc
@cython.nogil
def is_mirrored_start(position: PositionPtr) -> Flag:
    return (
        position.colors[WHITE] == 0xFFFF
        and position.colors[BLACK] == position.colors[WHITE] << 48
        and memcmp(position.board, position.board + 56, 8) == 0
    )


@cython.cfunc
@cython.nogil
def read_castling_right(position: PositionPtr, letter: Byte) -> FenProblem:
    color: Color = letter & LOWER_CASE != 0
    letter |= LOWER_CASE
    rules: RulesPtr = RULES + position.variant
    if (
        not rules.kings >> color & 1
        or rules.forbids_check
        or not position.pieces[KING] & position.colors[color]
    ):
        return FenProblem.STALE_CASTLING
    king: Square = boards.king_of(position, color)
    rook: Bitboard = 0
    if letter in b"kq":
        rook = outer_rook(position, color, letter == ord("k"))
    elif ord("a") <= letter <= ord("h"):
        rook = bit(56 * color + letter - ord("a")) & position.pieces[ROOK] & position.colors[color]
    else:
        return FenProblem.CASTLING
    if not rook or not bit(king) & bitboards.home_rank(color):
        return FenProblem.STALE_CASTLING
    if king & 7 != 4 or bitboards.lowest_bit(rook) & 7 not in (0, 7):
        # With no Variant tag, only a file letter or a shuffled first rank says Chess960.
        # A variant's tag cannot say it, so there the right is believed, as on Lichess.
        position.chess960 |= (
            position.variant != Variant.STANDARD
            or letter <= ord("h")
            or is_mirrored_start(position)
        )
        if not position.chess960:
            return FenProblem.STALE_CASTLING
    side: Bitboard = bit(king) - 1 if rook < bit(king) else ~(bit(king) - 1)
    taken: Flag = position.castling & bitboards.home_rank(color) & side != 0
    position.castling |= rook
    return FenProblem.CASTLING if taken else FenProblem.OK


@cython.cfunc
@cython.nogil
def is_blank(field: Field) -> Flag:
    return field.size == 0 or (field.size == 1 and field.text[0] == ord("-"))


@cython.cfunc
@cython.nogil
def read_en_passant(position: PositionPtr, field: Field) -> Square:
    """The square, or -1 if no pawn can just have passed it."""
    if is_blank(field):
        return NO_SQUARE
    rank: Count = 5 if position.turn == WHITE else 2
    if field.size != 2 or not ord("a") <= field.text[0] <= ord("h"):
        return -1
    square: Square = 8 * rank + field.text[0] - ord("a")
    pawn: Bitboard = bit(square ^ 8) & position.pieces[PAWN] & position.colors[position.turn ^ 1]
    vacated: Bitboard = bit(square) | bit(square ^ 24)
    possible: Flag = (
        field.text[1] == ord("1") + rank and pawn and not vacated & boards.occupied(position)
    )
    return square if possible else -1


@cython.cfunc
@cython.nogil
def read_counter(field: Field) -> Count:
    count: Count = 0
    index: Size
    for index in range(0 if is_blank(field) else field.size):
        if index >= 6 or not ord("0") <= field.text[index] <= ord("9"):
            return -1
        count = 10 * count + field.text[index] - ord("0")
    return count


@cython.cfunc
@cython.nogil
def check_checks(position: PositionPtr) -> FenProblem:
    if position.variant:
        is_in_check: Flag = RULES[position.variant].checkers(position, position.turn ^ 1) != 0
        return FenProblem.WAITING_IN_CHECK if is_in_check else FenProblem.OK
    if attacks.attackers(
        position,
        boards.king_of(position, position.turn ^ 1),
        position.turn,
        boards.occupied(position),
    ):
        return FenProblem.WAITING_IN_CHECK
    checkers: Bitboard = position.checkers
    if bitboards.count_squares(checkers) < 2:
        return FenProblem.OK
    # One of two checks is discovered: by a line piece, on another line than the first.
    king: Bitboard = bit(boards.king_of(position, position.turn))
    if (
        bitboards.count_squares(checkers) > 2
        or not checkers & ~(position.pieces[PAWN] | position.pieces[KNIGHT])
        or attacks.between(bitboards.lowest_bit(checkers), bitboards.highest_bit(checkers)) & king
    ):
        return FenProblem.IMPOSSIBLE_CHECK
    return FenProblem.OK


@cython.cfunc
@cython.nogil
def next_field(previous: Field, end: Text) -> Field:
    field: Field = Field(previous.text + previous.size, 0)
    while field.text < end and bytescan.is_space(field.text[0]):
        field.text += 1
    while field.text + field.size < end and not bytescan.is_space(field.text[field.size]):
        field.size += 1
    return field


@cython.cfunc
@cython.nogil
def read_operations(position: PositionPtr, field: Field, end: Text) -> Void:
    """EPD has these in place of the counters, as in "bm e4; hmvc 3; fmvn 20;"."""
    while field.size:
        name: Span = Span(field.text, field.size)
        field = next_field(field, end)
        operand: Field = field
        if field.size and field.text[field.size - 1] == ord(";"):
            operand.size -= 1
        if bytescan.reads_as(name, "hmvc"):
            position.halfmove_clock = read_counter(operand)
        elif bytescan.reads_as(name, "fmvn"):
            position.fullmove_number = read_counter(operand)


@cython.cfunc
@cython.nogil
def read_checks(position: PositionPtr, field: Field) -> Flag:
    """Lichess writes those given as +1+0, and python-chess those left as 2+3."""
    is_given: Flag = field.size == 4 and field.text[0] == ord("+")
    text: Text = field.text + is_given
    if position.variant != Variant.THREE_CHECK or field.size != 3 + is_given or text[1] != ord("+"):
        return False
    if text[0] not in b"0123" or text[2] not in b"0123":
        return False
    color: Color
    for color in range(2):
        position.checks[color] = (
            text[2 * color] - ord("0") if is_given else ord("3") - text[2 * color]
        )
    return True


@cython.cfunc
@cython.nogil
def read_counters(position: PositionPtr, field: Field, end: Text) -> Flag:
    if read_checks(position, field):
        field = next_field(field, end)
    if (
        field.size
        and bytescan.is_letter(field.text[0])
        and memchr(field.text, ord(";"), end - field.text)
    ):
        read_operations(position, field, end)
    else:
        while end > field.text and end[-1] in b"; ":  # as EPD ends a line
            end -= 1
        field = next_field(Field(field.text, 0), end)
        position.halfmove_clock = read_counter(field)
        field = next_field(field, end)
        position.fullmove_number = read_counter(field)
        field = next_field(field, end)
        if field.size and (not read_checks(position, field) or next_field(field, end).size):
            return False
    position.fullmove_number = position.fullmove_number or 1
    return position.halfmove_clock >= 0 and position.fullmove_number > 0


def read_fen(
    position: PositionPtr, text: Text, size: Size, chess960: Flag, variant: Count
) -> FenProblem:
    """Sets up `position`, or returns what is wrong. The fields after the turn may be left out."""
    memset(position, 0, sizeof(Position))
    position.chess960, position.variant = chess960, variant
    end: Text = text + size
    field: Field = next_field(Field(text, 0), end)
    if not read_board(position, field):
        return FenProblem.BOARD
    if check_pieces(position):
        return check_pieces(position)
    field = next_field(field, end)
    if field.size != 1 or field.text[0] not in b"wbWB":
        return FenProblem.TURN
    position.turn = field.text[0] in b"bB"
    field = next_field(field, end)
    index: Size
    stale: FenProblem = FenProblem.OK
    for index in range(0 if is_blank(field) else field.size):
        problem: FenProblem = read_castling_right(position, field.text[index])
        if problem == FenProblem.CASTLING:
            return problem
        stale = stale or problem
    field = next_field(field, end)
    en_passant: Square = read_en_passant(position, field)
    if en_passant < 0:
        return FenProblem.EN_PASSANT
    if not read_counters(position, next_field(field, end), end):
        return FenProblem.COUNTERS
    if variant:
        IN_VARIANT.finish_setup(position, en_passant)
    else:
        positions.finish_setup(position, en_passant)
    return check_checks(position) or stale


def set_start_position(position: PositionPtr, variant: Count) -> Void:
    position[0] = RULES[variant].start


# By which squares of a rank are occupied: its text with room for the pieces, and their places.
RANK_TEXTS = declare(Byte[256 * 8])
RANK_SIZES = declare(Byte[256])
RANK_PLACES = declare(uint64_t[256])


@cython.cfunc
def fill_ranks() -> Void:
    occupied: Count
    file: Count
    for occupied in range(256):
        text: Out = RANK_TEXTS + 8 * occupied
        size: Count = 0
        for file in range(8):
            cast(Out, RANK_PLACES + occupied)[file] = size
            if occupied >> file & 1:
                size += 1
            elif size and text[size - 1]:
                text[size - 1] += 1
            else:
                text[size] = ord("1")
                size += 1
        RANK_SIZES[occupied] = size


fill_ranks()


@cython.cfunc
@cython.nogil
def mark_promoted(out: Out, size: Size, places: Text, promoted: Bitboard) -> Size:
    promoted = bitboards.mirrored(promoted)  # in the order of the text
    while promoted:
        last: Square = bitboards.highest_bit(promoted)
        promoted ^= bit(last)
        after: Size = places[last ^ 56] + 1
        memmove(out + after + 1, out + after, size - after)
        out[after] = ord("~")
        size += 1
    return size


@cython.cfunc
@cython.nogil
def write_board(out: Out, position: PositionPtr) -> Size:
    """First the ranks without their pieces, so that no branch depends on a square."""
    occupied: Bitboard = boards.occupied(position)
    by_rank = declare(uint64_t[8])
    size: Size = 0
    rank: Count
    for rank in range(7, -1, -1):
        shape: Size = occupied >> 8 * rank & 255
        memcpy(out + size, RANK_TEXTS + 8 * shape, 8)
        by_rank[rank] = RANK_PLACES[shape] + size * EACH_BYTE
        size += RANK_SIZES[shape] + 1
        out[size - 1] = ord("/") if rank else ord(" ")
    places: Text = cast(Text, by_rank)
    color: Color
    for color in range(2):
        pieces: Bitboard = position.colors[color]
        while pieces:
            square: Square = bitboards.lowest_bit(pieces)
            out[places[square]] = LETTERS[position.board[square]] | LOWER_CASE * color
            pieces &= pieces - 1
    return (
        mark_promoted(out, size, places, position.promoted & occupied)
        if position.promoted
        else size
    )


@cython.cfunc
@cython.nogil
def write_castling(out: Out, position: PositionPtr) -> Size:
    size: Size = 0
    color: Color
    out[0] = ord("-")
    for color in range(2):
        rooks: Bitboard = position.castling & bitboards.home_rank(color)
        while rooks:
            rook: Square = bitboards.highest_bit(rooks)
            rooks ^= bit(rook)
            kingside: Flag = rook > boards.king_of(position, color)
            out[size] = ord("A") + (rook & 7)
            if bit(rook) == outer_rook(position, color, kingside):
                out[size] = ord("K") if kingside else ord("Q")
            out[size] |= LOWER_CASE * color
            size += 1
    return max(size, 1)


@cython.cfunc
@cython.nogil
def write_pockets(out: Out, position: PositionPtr) -> Size:
    size: Size = 1
    color: Color
    piece: Piece
    for color in range(2):
        for piece in range(KING - 1, NO_PIECE, -1):
            memset(out + size, LETTERS[piece] | LOWER_CASE * color, position.pockets[color][piece])
            size += position.pockets[color][piece]
    out[0], out[size], out[size + 1] = ord("["), ord("]"), ord(" ")
    return size + 2


def write_fen(out: Out, position: PositionPtr) -> Size:
    """Writes at most `MAX_FEN_SIZE` bytes."""
    size: Size = write_board(out, position)
    if position.variant == Variant.CRAZYHOUSE:
        size += write_pockets(out + size - 1, position) - 1
    out[size] = ord("w") if position.turn == WHITE else ord("b")
    out[size + 1] = ord(" ")
    size += 2 + write_castling(out + size + 2, position)
    out[size] = ord(" ")
    out[size + 1] = ord("-")
    size += 2
    if position.en_passant != NO_SQUARE:
        size += write_square(out + size - 1, position.en_passant) - 1
    if position.variant == Variant.THREE_CHECK:
        memcpy(out + size, b" 3+3", 4)
        out[size + 1] -= position.checks[WHITE]
        out[size + 3] -= position.checks[BLACK]
        size += 4
    out[size] = ord(" ")
    size += 1 + buffer.write_number(out + size + 1, position.halfmove_clock)
    out[size] = ord(" ")
    return size + 1 + buffer.write_number(out + size + 1, position.fullmove_number)


def fen_of(position: PositionPtr) -> str:
    text = declare(Byte[MAX_FEN_SIZE])
    fen: bytes = text[: write_fen(text, position)]
    return fen.decode()


def fill_starts() -> None:
    variant: Count
    for variant, fen in enumerate(STARTS.values()):
        text: bytes = fen.encode()
        read_fen(address(RULES[variant].start), text, len(text), False, variant)


fill_starts()
