"""Admits games in file order: no more than the limit, and each only once if that is asked."""

import sys

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Count, Flag, Size
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine import hashing
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.game.headers import dates, start as starts, tags
from cython.cimports.rokade.game.headers.dates import Date
from cython.cimports.rokade.game.model import (
    batch as batches,
    records as game_records,
    text as game_text,
)
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.games import GameRecordPtr, Verdict
from cython.cimports.rokade.game.model.outcomes import Result, Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag
from cython.cimports.rokade.selection.unique import SHORT_GAME, Fingerprint, FingerprintPtr

from rokade.game.model.batch import Batch
from rokade.selection.selection import Selection


@cython.cfunc
@cython.nogil
def hash_of_tags(
    records: RecordsPtr, record: GameRecordPtr, first: Count, last: Count, text: BufferPtr
) -> Key:
    key: Key = 0
    known: Count
    index: Size
    for known in range(first, last + 1):
        text.size = 0
        value: Span = bytescan.trimmed(game_records.tag_value(records, record, known))
        if not tags.is_unknown(value):
            game_text.put_tag_value(text, value)
        key = hashing.mix(key + text.size)
        for index in range(text.size):
            key = hashing.mix(key ^ bytescan.lowered(text.data[index]))
    return key


@cython.cfunc
@cython.nogil
def fingerprint_of(
    records: RecordsPtr, record: GameRecordPtr, by_moves: Flag, text: BufferPtr
) -> Fingerprint:
    """The fewer moves a game has, the less they prove: players repeat a short draw."""
    seed: Key = (
        0 if by_moves else hash_of_tags(records, record, KnownTag.WHITE, KnownTag.BLACK, text)
    )
    if not record.outcome.plies:
        seed = (
            hash_of_tags(records, record, KnownTag.EVENT, KnownTag.BLACK, text)
            + record.outcome.result
        )
    date: Date = Date(0, 0, 0, False, False)
    result: Count = 0
    if not by_moves and record.outcome.plies < SHORT_GAME:
        date = dates.date_of(records, record)
        result = 0 if record.outcome.result == Result.UNFINISHED else record.outcome.result
    first: Key = starts.moves_hash(records, record, seed) | 1
    return Fingerprint(
        first,
        starts.moves_hash(records, record, ~seed),
        date.year,
        32 * date.month * (date.day > 0) + date.day + 512 * result,
    )


@cython.cfunc
@cython.nogil
def is_same_game(one: Fingerprint, other: Fingerprint) -> Flag:
    """What either leaves unknown does not part them."""
    return (
        one.first == other.first
        and one.second == other.second
        and agree(one.year, other.year)
        and agree(one.day_and_result % 512, other.day_and_result % 512)
        and agree(one.day_and_result // 512, other.day_and_result // 512)
    )


@cython.cfunc
@cython.nogil
def agree(one: Count, other: Count) -> Flag:
    return one == other or not one or not other


@cython.cfunc
@cython.nogil
def slot_of(slots: FingerprintPtr, capacity: Size, wanted: Fingerprint) -> FingerprintPtr:
    index: Size = wanted.first >> 1 & capacity - 1
    while slots[index].first and not is_same_game(slots[index], wanted):
        index = (index + 1) & capacity - 1
    return slots + index


@cython.final
@cython.cclass
class UniqueAndLimit:
    """Batches must come in order."""

    slots: FingerprintPtr
    capacity: Size
    count: Size
    unique: Flag
    by_moves: Flag
    has_limit: Flag
    room: int64_t
    name: Buffer
    last_is_cut_short = declare(Flag, visibility="readonly")  # and overflow may follow

    def __init__(self, selection: Selection) -> None:
        self.unique = selection.unique or bool(selection.unique_by)
        self.by_moves = selection.unique_by == "moves"
        self.has_limit = selection.limit is not None
        self.room = sys.maxsize if selection.limit is None else selection.limit

    def __dealloc__(self) -> None:
        free(self.slots)
        buffer.release(address(self.name))

    def is_full(self) -> bool:
        return bool(self.room == 0)

    def make_room(self, games: Size) -> None:
        """Keeps the table at most three quarters full."""
        capacity: Size = max(self.capacity, 1024)
        while 4 * (self.count + games) > 3 * capacity:
            capacity *= 2
        if capacity == self.capacity:
            return
        slots: FingerprintPtr = cast(FingerprintPtr, calloc(capacity, sizeof(Fingerprint)))
        if slots == NULL:
            raise MemoryError
        index: Size
        for index in range(self.capacity):
            if self.slots[index].first:
                free_slot: Size = self.slots[index].first >> 1 & capacity - 1
                while slots[free_slot].first:
                    free_slot = (free_slot + 1) & capacity - 1
                slots[free_slot] = self.slots[index]
        free(self.slots)
        self.slots, self.capacity = slots, capacity

    def is_indifferent_to(self, batch: Batch) -> bool:
        """Whether `admit` would take it as it is, whatever came before. `pass_by` will then do."""
        if self.unique or self.has_limit or not len(batch):
            return False
        return not game_records.record_at(batches.records_in(batch), len(batch) - 1).refusal

    def pass_by(self) -> None:
        self.last_is_cut_short = False

    def admit(self, batch: Batch) -> bool:
        """False for the overflow of a game that is not wanted."""
        if batch.block.is_overflow:
            return bool(self.last_is_cut_short)
        records: RecordsPtr = batches.records_in(batch)
        if self.unique:
            self.make_room(game_records.game_count(records))
        index: Count
        for index in range(game_records.game_count(records)):
            record: GameRecordPtr = game_records.record_at(records, index)
            if self.room == 0:
                record.verdict = Verdict.UNCOUNTED
            elif (
                self.unique
                and record.verdict == Verdict.WANTED
                and record.outcome.validity == Validity.VALID
            ):
                fingerprint: Fingerprint = fingerprint_of(
                    records, record, self.by_moves, address(self.name)
                )
                slot: FingerprintPtr = slot_of(self.slots, self.capacity, fingerprint)
                record.verdict = Verdict.DUPLICATE if slot.first else Verdict.WANTED
                self.count += not slot.first
                slot[0] = slot[0] if slot.first else fingerprint
            self.last_is_cut_short = (
                record.verdict == Verdict.WANTED and record.refusal == Cause.LIMIT_GAME_SIZE
            )
            self.room -= record.verdict == Verdict.WANTED
        return True
