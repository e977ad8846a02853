"""Names the opening of each game, by the last position of its main line that a book has."""

from collections.abc import Mapping

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.rokade.buffer import Count, Object, Size, Void
from cython.cimports.rokade.engine import (
    bitboards,
    boards,
    position as positions,
    snapshot as snapshots,
)
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.game.headers import start as starts
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    records as game_records,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.outcomes import Opening, OpeningPtr
from cython.cimports.rokade.game.model.records import RecordsPtr

from rokade.engine.snapshot import Snapshot
from rokade.game.model.batch import Batch

# By FEN: the ECO code and the name.
Openings = Mapping[str, tuple[str, str]]


@cython.final
@cython.cclass
class OpeningBook:
    slots: OpeningPtr
    capacity: Size
    fewest_pieces: Count
    texts: Object  # that the slots point into

    def __init__(self, openings: Openings) -> None:
        self.capacity = 2 ** (4 * len(openings)).bit_length()
        self.slots = cast(OpeningPtr, calloc(self.capacity, sizeof(Opening)))
        if self.slots == NULL:
            raise MemoryError
        self.texts, self.fewest_pieces = [], 32
        for fen, texts in openings.items():
            snapshot = Snapshot(fen)
            position: PositionPtr = snapshots.position_in(snapshot)
            eco: bytes = texts[0].encode()
            name: bytes = texts[1].encode()
            self.texts += [eco, name]
            if not self.slot_of(position.key).key:
                self.slot_of(position.key)[0] = Opening(position.key, eco, name)
            self.fewest_pieces = min(
                self.fewest_pieces, bitboards.count_squares(boards.occupied(position))
            )

    def __dealloc__(self) -> None:
        free(self.slots)

    @cython.cfunc
    @cython.nogil
    def slot_of(self, key: Key) -> OpeningPtr:
        index: Size = key & self.capacity - 1
        while self.slots[index].key and self.slots[index].key != key:
            index = index + 1 & self.capacity - 1
        return self.slots + index

    @cython.cfunc
    @cython.nogil
    def name_game(self, records: RecordsPtr, record: GameRecordPtr) -> Void:
        position = declare(Position)
        starts.set_up(address(position), records, record)
        cursor: Cursor = cursors.main_line(records, record)
        ply: Count = 0
        while bitboards.count_squares(boards.occupied(address(position))) >= self.fewest_pieces:
            if self.slot_of(position.key).key:
                record.outcome.opening, record.outcome.opening_ply = self.slot_of(position.key), ply
            if not cursors.next_move(address(cursor)):
                break
            positions.play(address(position), cursor.token.move)
            ply += 1

    def name_games(self, batch: Batch) -> None:
        records: RecordsPtr = batches.records_in(batch)
        index: Count
        with cython.nogil:
            for index in range(game_records.game_count(records)):
                if game_records.record_at(records, index).outcome.has_position:
                    self.name_game(records, game_records.record_at(records, index))
