"""Searches the main lines for a position, a pattern of pieces or a run of moves."""

import cython
from cython import address, cast, declare, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, Count, Flag
from cython.cimports.rokade.engine import move_bits, moves as engine_moves, position as positions
from cython.cimports.rokade.engine.bitboards import Bitboard, bit, count_squares
from cython.cimports.rokade.engine.boards import Position, PositionPtr, occupied
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.game.headers import start as starts
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    records as game_records,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.games import GameRecordPtr, Verdict
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.notation.packed_move import Mark
from cython.cimports.rokade.selection.search import Part, PartPtr, Sought

from rokade.engine.snapshot import Snapshot
from rokade.game.model.batch import Batch
from rokade.notation.written_move import Form
from rokade.selection.queries import Term, WantedMove

CHECK_MARKS = {"CHECK": Mark.CHECK, "DOUBLE": Mark.DOUBLE, "MATE": Mark.MATE}


@cython.cfunc
@cython.inline
@cython.nogil
def meets(position: PositionPtr, term: PartPtr) -> Flag:
    white: Bitboard = 0
    black: Bitboard = 0
    piece: Count
    for piece in range(1, 7):
        white |= position.pieces[piece] & term.white[piece]
        black |= position.pieces[piece] & term.black[piece]
    return (white & position.colors[0] | black & position.colors[1] != 0) != term.is_absent


@cython.cfunc
@cython.nogil
def ply_of_pattern(terms: PartPtr, position: PositionPtr, cursor: Cursor) -> Count:
    """A term that fails goes on failing until a move touches its squares."""
    ply: Count = 0
    while True:
        index: Count = 0
        while index < terms.size and meets(position, terms + index):
            index += 1
        if index == terms.size:
            return ply
        position.touched = 0
        while not position.touched & terms[index].squares:
            if not cursors.next_move(address(cursor)):
                return -1
            positions.play(position, cursor.token.move)
            ply += 1
            if cursor.token.move & (
                MoveBits.CASTLING | MoveBits.EN_PASSANT | MoveBits.PROMOTION_BITS
            ):
                break


@cython.cfunc
@cython.nogil
def ply_of_position(wanted: PartPtr, position: PositionPtr, cursor: Cursor) -> Count:
    ply: Count = 0
    while position.key != wanted.key:
        # Pieces do not come back, and nor do pawns to their first rank.
        is_past: Flag = wanted.squares & ~position.pieces[1] != 0
        if (
            is_past
            or count_squares(occupied(position)) < wanted.piece_count
            or not cursors.next_move(address(cursor))
        ):
            return -1
        positions.play(position, cursor.token.move)
        ply += 1
    return ply


@cython.cfunc
@cython.inline
@cython.nogil
def is_like(move: Move, wanted: PartPtr) -> Flag:
    if move & wanted.mask != wanted.value or (
        wanted.captures and not move & MoveBits.CAPTURED_BITS
    ):
        return False
    if not wanted.origins & bit(move_bits.origin_of(move)):
        return False
    if wanted.kingside:
        return (move_bits.target_of(move) > move_bits.origin_of(move)) == (wanted.kingside > 0)
    return not wanted.squares or wanted.squares & bit(move_bits.uci_target(move)) != 0


@cython.cfunc
@cython.nogil
def bears_out(after: PositionPtr, marks: Count) -> Flag:
    """A mate is a check too, and two plus signs mean mate or double check."""
    if not marks:
        return True
    signs: Move = engine_moves.signs_of(after)
    if signs & MoveBits.GIVES_MATE or marks & Mark.MATE:
        return signs & MoveBits.GIVES_MATE != 0
    return count_squares(after.checkers) > (marks & Mark.DOUBLE != 0)


@cython.cfunc
@cython.nogil
def runs_from(moves: PartPtr, position: Position, cursor: Cursor) -> Flag:
    index: Count
    for index in range(moves.size):
        if not cursors.next_move(address(cursor)) or not is_like(cursor.token.move, moves + index):
            return False
        positions.play(address(position), cursor.token.move)
        if not bears_out(address(position), moves[index].marks):
            return False
    return True


@cython.cfunc
@cython.nogil
def ply_of_run(moves: PartPtr, position: PositionPtr, cursor: Cursor) -> Count:
    """The board only catches up where the first move fits."""
    ply: Count = 0
    board: Cursor = cursor
    before: Cursor = cursor
    while cursors.next_move(address(cursor)):
        if is_like(cursor.token.move, moves):
            while board.following != before.following:
                positions.play(position, cursors.next_move(address(board)))
            if runs_from(moves, position[0], before):
                return ply + moves.size
        before, ply = cursor, ply + 1
    return -1


@cython.cfunc
@cython.nogil
def first_ply(query: PartPtr, records: RecordsPtr, record: GameRecordPtr) -> Count:
    start = declare(Position)
    if not record.outcome.has_position:
        return -1
    starts.set_up(address(start), records, record)
    cursor: Cursor = cursors.main_line(records, record)
    if query.sought == Sought.A_PATTERN:
        return ply_of_pattern(query, address(start), cursor)
    if query.sought == Sought.A_RUN:
        return ply_of_run(query, address(start), cursor)
    return ply_of_position(query, address(start), cursor)


@cython.final
@cython.cclass
class Search:
    """Drops the games that meet none of its queries, and notes where the others first meet one."""

    parts: Buffer

    def __dealloc__(self) -> None:
        buffer.release(address(self.parts))

    @cython.cfunc
    def new_part(self, sought: Count, size: Count) -> PartPtr:
        part: PartPtr = cast(PartPtr, buffer.extend(address(self.parts), sizeof(Part)))
        memset(part, 0, sizeof(Part))
        part.sought, part.size = sought, size
        return part

    def add_position(self, position: Snapshot) -> None:
        part: PartPtr = self.new_part(Sought.A_POSITION, 1)
        pieces = position.pieces()
        part.key = position.key
        if position.variant == "Crazyhouse":
            return  # there pieces do come back
        part.piece_count = len(pieces)
        home = [
            placed
            for placed in pieces
            if placed.piece == 1
            and placed.square // 8 == 1 + 5 * placed.color
            and position.variant != "Horde"
        ]
        part.squares = sum([1 << pawn.square for pawn in home])

    def add_pattern(self, terms: list[Term]) -> None:
        piece: Count
        for term in terms:
            part: PartPtr = self.new_part(Sought.A_PATTERN, len(terms))
            part.squares, part.is_absent = term.squares, term.is_absent
            for piece in range(1, 7):
                part.white[piece] = term.squares * (" PNBRQK"[piece] in term.pieces)
                part.black[piece] = term.squares * (" pnbrqk"[piece] in term.pieces)

    def add_run(self, moves: list[WantedMove]) -> None:
        for move in moves:
            part: PartPtr = self.new_part(Sought.A_RUN, len(moves))
            part.captures, part.origins = "CAPTURE" in move.marks, move.origins
            part.marks = sum([CHECK_MARKS.get(mark, 0) for mark in move.marks])
            part.squares = 0 if move.target is None else 1 << move.target
            part.kingside = (move.castling is Form.KINGSIDE) - (move.castling is Form.QUEENSIDE)
            part.value = MoveBits.CASTLING * (move.castling is not None)
            part.value |= MoveBits.EN_PASSANT * ("EN_PASSANT" in move.marks)
            # A king that steps to g1 does not castle, but e1g1 may.
            part.mask = part.value | MoveBits.NULL_MOVE | MoveBits.CASTLING * bool(move.piece)
            for value, bits, shift in (
                (move.promotion, 7, 12),
                (move.piece, 7, 15),
                (move.captured, 7, 18),
            ):
                if value is not None:
                    part.mask |= bits << shift
                    part.value |= value << shift

    @cython.cfunc
    @cython.nogil
    def matched_ply(self, records: RecordsPtr, record: GameRecordPtr) -> Count:
        query: PartPtr = cast(PartPtr, self.parts.data)
        best: Count = -1
        while query < cast(PartPtr, self.parts.data + self.parts.size):
            ply: Count = first_ply(query, records, record)
            best = ply if best < 0 or 0 <= ply < best else best
            query += query.size
        return best

    def apply(self, batch: Batch) -> None:
        records: RecordsPtr = batches.records_in(batch)
        index: Count
        with cython.nogil:
            for index in range(game_records.game_count(records)):
                record: GameRecordPtr = game_records.record_at(records, index)
                if record.verdict == Verdict.WANTED:
                    ply: Count = self.matched_ply(records, record)
                    record.positions_searched = max(record.positions_searched, ply + 1)
                    record.verdict = Verdict.WANTED if ply >= 0 else Verdict.FILTERED_BY_BOARD
