"""Finds the games that may be copies of each other, at some 50 bytes of memory for each game.

Texts and moves wait in temporary files. A first pass finds games with the same moves. A second,
over the moves alone, finds those that stop where another goes on.
"""

from typing import IO

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.stdint import int64_t, uint16_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Buffer, Count, Flag, Object, Out, Size, Text
from cython.cimports.rokade.collection.game_index import (
    FILTER_BITS,
    LONG_GAME,
    STRIDE,
    Entry,
    EntryPtr,
    Prelude,
    ShortMovePtr,
    SlotPtr,
)
from cython.cimports.rokade.engine import hashing
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.engine.move_bits import MoveBits
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    records as game_records,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.outcomes import Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.scores import ScorePtr
from cython.cimports.rokade.game.model.tag_names import KnownTag

from rokade.collection.copies import surname_of
from rokade.game.model.batch import Batch

NAME_KEYS: dict[bytes, int] = {}


@cython.cfunc
def name_key(name: bytes) -> Object:
    if (key := NAME_KEYS.get(name)) is None:
        if len(NAME_KEYS) > 1 << 18:
            NAME_KEYS.clear()
        surname = surname_of(name.decode(errors="replace"))
        key = NAME_KEYS[name] = hash(surname) % 2**63 if surname else 0
    return key


def moves_of(batch: Batch, index: Count) -> bytes:
    """Packs a main line for `GameIndex.add`. It is empty for a game that is never merged."""
    records: RecordsPtr = batches.records_in(batch)
    score: ScorePtr = game_records.score_at(records, index)
    if score.outcome.validity != Validity.VALID:
        return b""
    name: Key = name_key(bytescan.bytes_of(game_records.tag_value(records, score, KnownTag.WHITE)))
    name *= not tags.is_unknown(game_records.tag_value(records, score, KnownTag.BLACK))
    if not name and score.outcome.plies < LONG_GAME:
        return b""
    prelude: Prelude = Prelude(score.outcome.start_key, name, 0, score.outcome.plies)
    packed: Buffer = Buffer(NULL, 0, 0)
    buffer.reserve(address(packed), sizeof(Prelude) + 2 * score.outcome.plies)
    buffer.put_bytes(address(packed), address(prelude), sizeof(Prelude))
    cursor: Cursor = cursors.main_line(records, score)
    while cursors.next_move(address(cursor)):
        move: uint16_t = cursor.token.move & MoveBits.SQUARES_AND_PROMOTION
        buffer.put_bytes(address(packed), address(move), 2)
    return bytes(buffer.take_bytes(address(packed)))


@cython.cfunc
@cython.inline
def key_at(line: Key, plies: Count, name: Key) -> Key:
    return (line if plies >= LONG_GAME else hashing.mix(line ^ name)) | 1


@cython.cfunc
def key_of_text(text: Text, size: Size) -> Key:
    key: Key = size
    word: Key = 0
    index: Size
    for index in range(0, size, 8):
        memcpy(address(word), text + index, min(8, size - index))
        key = hashing.mix(key ^ word)
    return key | 1


@cython.final
@cython.cclass
class GameIndex:
    entries: Buffer
    by_key: SlotPtr  # each slot has an entry, counted from 1
    by_text: SlotPtr
    ends_near: Out  # a bit for the last stride of each game
    capacity: Size
    size: int64_t
    texts: Object
    moves: Object

    def __init__(self, texts: IO[bytes], moves: IO[bytes]) -> None:
        self.texts, self.moves = texts, moves
        self.ends_near = cast(Out, calloc(1 << FILTER_BITS - 3, 1))
        self.grow()

    def __dealloc__(self) -> None:
        buffer.release(address(self.entries))
        free(self.by_key)
        free(self.by_text)
        free(self.ends_near)

    def __len__(self) -> int:
        return int(self.entries.size // sizeof(Entry))

    @cython.cfunc
    def entry(self, number: Size) -> EntryPtr:
        return cast(EntryPtr, self.entries.data) + number

    @cython.cfunc
    def slot_of(self, key: Key, is_text: Flag) -> SlotPtr:
        slots: SlotPtr = self.by_text if is_text else self.by_key
        index: Size = key >> 1 & self.capacity - 1
        while slots[index]:
            entry: EntryPtr = self.entry(slots[index] - 1)
            if (entry.text_key if is_text else entry.key) == key:
                break
            index = (index + 1) & self.capacity - 1
        return slots + index

    def grow(self) -> None:
        free(self.by_key)
        free(self.by_text)
        self.capacity = max(1 << 12, 2 * self.capacity)
        self.by_key = cast(SlotPtr, calloc(self.capacity, 4))
        self.by_text = cast(SlotPtr, calloc(self.capacity, 4))
        if self.by_key == NULL or self.by_text == NULL or self.ends_near == NULL:
            raise MemoryError
        number: Size
        for number in range(len(self)):
            if self.entry(number).key:
                self.slot_of(self.entry(number).key, False)[0] = number + 1
                self.slot_of(self.entry(number).text_key, True)[0] = number + 1

    @cython.cfunc
    def note_moves(self, entry: EntryPtr, packed: bytes) -> Object:
        prelude = declare(Prelude)
        data: Text = packed
        memcpy(address(prelude), data, sizeof(Prelude))
        moves: ShortMovePtr = cast(ShortMovePtr, data + sizeof(Prelude))
        line: Key = prelude.start
        ply: Count
        for ply in range(1, prelude.plies + 1):
            line = hashing.mix(line ^ moves[ply - 1])
            if ply == prelude.plies // STRIDE * STRIDE:
                place: Key = key_at(line, ply, prelude.name) >> 64 - FILTER_BITS
                self.ends_near[place >> 3] |= 1 << (place & 7)
        entry.key, entry.plies, prelude.entry = (
            key_at(line, prelude.plies, prelude.name),
            prelude.plies,
            len(self),
        )
        slot: SlotPtr = self.slot_of(entry.key, False)
        entry.earlier, slot[0] = slot[0], len(self) + 1
        self.moves.write(
            cast(Text, address(prelude))[: sizeof(Prelude)] + packed[sizeof(Prelude) :]
        )

    def add(self, text: bytes, packed: bytes) -> bool:
        """Returns False, and keeps nothing, if it has had this very game before."""
        if 4 * (len(self) + 1) > 3 * self.capacity:
            self.grow()
        entry: Entry = Entry(self.size, 0, 0, 0, 0)
        if packed:
            entry.text_key = key_of_text(text, len(text))
            slot: SlotPtr = self.slot_of(entry.text_key, True)
            if slot[0]:
                return False
            self.note_moves(address(entry), packed)
            slot[0] = len(self) + 1
        buffer.put_bytes(address(self.entries), address(entry), sizeof(Entry))
        self.extend(text)
        return True

    def extend(self, text: bytes) -> None:
        """Adds to the text of the last game."""
        self.texts.write(text)
        self.size += len(text)

    def text(self, number: Size) -> bytes:
        end: int64_t = self.entry(number + 1).offset if number + 1 < len(self) else self.size
        self.texts.seek(self.entry(number).offset)
        return bytes(self.texts.read(end - self.entry(number).offset))

    def plies(self, number: Size) -> int:
        return int(self.entry(number).plies)

    def with_same_moves(self, last: Size) -> list[int]:
        numbers = [last]
        while self.entry(last).earlier:
            last = self.entry(last).earlier - 1
            numbers.append(last)
        return numbers[::-1]

    @cython.cfunc
    def note_shorter(self, prelude: Prelude, packed: bytes, longer: dict[int, list[int]]) -> Object:
        moves: ShortMovePtr = cast(ShortMovePtr, cast(Text, packed))
        line: Key = prelude.start
        is_near: Flag = False
        ply: Count
        for ply in range(1, prelude.plies):
            line = hashing.mix(line ^ moves[ply - 1])
            if ply % STRIDE == 0:
                place: Key = key_at(line, ply, prelude.name) >> 64 - FILTER_BITS
                is_near = self.ends_near[place >> 3] >> (place & 7) & 1
            last: Size = self.slot_of(key_at(line, ply, prelude.name), False)[0] if is_near else 0
            if last:
                longer.setdefault(last - 1, []).append(prelude.entry)

    def candidates(self) -> dict[int, list[int]]:
        """Maps the last game with some moves, if it may have copies, to the games that go on."""
        longer: dict[int, list[int]] = {}
        prelude = declare(Prelude)
        self.moves.seek(0)
        while head := self.moves.read(sizeof(Prelude)):
            memcpy(address(prelude), cast(Text, head), sizeof(Prelude))
            self.note_shorter(prelude, self.moves.read(2 * prelude.plies), longer)
        index: Size
        for index in range(self.capacity):
            if self.by_key[index] and self.entry(self.by_key[index] - 1).earlier:
                longer.setdefault(self.by_key[index] - 1, [])
        return longer
