"""Counts the moves that were played in the positions near one root."""

import threading

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Count, Flag, Object, Size, Void
from cython.cimports.rokade.collection.move_counts import Tally, TallyPtr
from cython.cimports.rokade.engine import hashing, position as positions, snapshot as snapshots
from cython.cimports.rokade.engine.bitboards import Bitboard, count_squares, rank_of
from cython.cimports.rokade.engine.boards import Position, PositionPtr, occupied
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.engine.piece_types import PAWN
from cython.cimports.rokade.game.headers import dates, start as starts, tags
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    records as game_records,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.games import GameRecordPtr, Verdict
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag

from rokade.engine.snapshot import Snapshot
from rokade.game.model.batch import Batch


@cython.cfunc
@cython.nogil
def key_of(position: Key, move: Move) -> Key:
    return hashing.mix(position ^ move & MoveBits.SQUARES_AND_PROMOTION) | 1


@cython.cfunc
@cython.nogil
def least_plies(root: PositionPtr, position: PositionPtr) -> Count:
    """A move puts one piece on a new square, and castling two."""
    same: Bitboard = 0
    piece: Count
    for piece in range(1, 7):
        same |= root.pieces[piece] & position.pieces[piece]
    same &= root.colors[0] & position.colors[0] | root.colors[1] & position.colors[1]
    return count_squares(occupied(position) & ~same) - 2


@cython.cfunc
@cython.nogil
def is_out_of_reach(root: PositionPtr, position: PositionPtr, plies: Count) -> Flag:
    """For good: pieces do not come back, and nor do pawns to their first rank."""
    if root.variant:
        return False
    home: Bitboard = root.colors[0] & rank_of(8) | root.colors[1] & rank_of(48)
    gone: Count = count_squares(home & root.pieces[PAWN] & ~position.pieces[PAWN])
    return (
        gone > 2 * plies
        or count_squares(occupied(position)) < count_squares(occupied(root)) - plies
    )


@cython.cfunc
@cython.nogil
def is_new(seen: BufferPtr, position: PositionPtr) -> Flag:
    keys: cython.pointer[Key] = cast(cython.pointer[Key], seen.data)
    count: Size = seen.size // sizeof(Key)
    index: Size
    for index in range(
        0 if position.variant else max(0, count - position.halfmove_clock - 1), count
    ):
        if keys[index] == position.key:
            return False
    buffer.put_bytes(seen, address(position.key), sizeof(Key))
    return True


@cython.final
@cython.cclass
class MoveCounts:
    """Threads can share it."""

    root: Position
    reach: Count  # the plies from the root to the furthest position that counts
    slots: TallyPtr
    capacity: Size
    count: Size
    seen: Buffer
    lock: Object

    def __init__(self, root: Snapshot, depth: Count) -> None:
        self.root, self.reach = snapshots.position_in(root)[0], depth - 1
        self.lock = threading.Lock()
        self.grow()

    def __dealloc__(self) -> None:
        free(self.slots)
        buffer.release(address(self.seen))

    @cython.cfunc
    @cython.nogil
    def slot_of(self, key: Key) -> TallyPtr:
        index: Size = key >> 1 & self.capacity - 1
        while self.slots[index].key not in (0, key):
            index = (index + 1) & self.capacity - 1
        return self.slots + index

    def grow(self) -> None:
        old: TallyPtr = self.slots
        size: Size = self.capacity
        slots: TallyPtr = cast(TallyPtr, calloc(max(256, 2 * size), sizeof(Tally)))
        if slots == NULL:
            raise MemoryError
        self.slots, self.capacity = slots, max(256, 2 * size)
        index: Size
        for index in range(size):
            if old[index].key:
                self.slot_of(old[index].key)[0] = old[index]
        free(old)

    @cython.cfunc
    @cython.nogil
    def add_game(self, records: RecordsPtr, record: GameRecordPtr) -> Void:
        position = declare(Position)
        starts.set_up(address(position), records, record)
        year: Count = dates.date_of(records, record).year
        cursor: Cursor = cursors.main_line(records, record)
        self.seen.size = 0
        while not is_out_of_reach(
            address(self.root), address(position), self.reach
        ) and cursors.next_move(address(cursor)):
            is_near: Flag = (
                least_plies(address(self.root), address(position)) <= self.reach
                if self.reach
                else position.key == self.root.key
            )
            if is_near and is_new(address(self.seen), address(position)):
                key: Key = key_of(position.key, cursor.token.move)
                tally: TallyPtr = self.slot_of(key)
                self.count += not tally.key
                rating: Count = tags.read_rating(
                    game_records.tag_value(records, record, KnownTag.WHITE_ELO + position.turn)
                )
                tally.key, tally.last_year = key, max(tally.last_year, year)
                tally.results[record.outcome.result & 3] += 1
                tally.rating_sum += max(rating, 0)
                tally.rated += rating > 0
                if not self.reach:
                    return
            positions.play(address(position), cursor.token.move)

    def add(self, batch: Batch) -> None:
        records: RecordsPtr = batches.records_in(batch)
        index: Count
        with self.lock, cython.nogil:
            for index in range(game_records.game_count(records)):
                record: GameRecordPtr = game_records.record_at(records, index)
                if record.verdict != Verdict.WANTED or not record.outcome.has_position:
                    continue
                if record.outcome.position.variant != self.root.variant:
                    record.verdict = Verdict.FILTERED_BY_TAGS  # so that the totals say so
                else:
                    while 4 * (self.count + record.outcome.plies) > 3 * self.capacity:
                        with cython.gil:
                            self.grow()
                    self.add_game(records, record)

    def of_move(
        self, position: Key, move: Move
    ) -> tuple[int, int, int, int, int | None, int | None]:
        """Returns the games, the wins, draws and losses of White, the rating and the last year."""
        tally: TallyPtr = self.slot_of(key_of(position, move))
        unknown, white, black, draws = tally.results
        rating = (2 * tally.rating_sum + tally.rated) // (2 * tally.rated) if tally.rated else None
        return unknown + white + black + draws, white, draws, black, rating, tally.last_year or None
