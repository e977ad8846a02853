"""Finds the games that may be copies of each other, at some 50 bytes of memory for each game.

Texts and digests wait in temporary files. A first pass finds games with the same moves. A second,
over the digests alone, finds those that stop where another goes on.
"""

import struct
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, compress, pairwise
from typing import IO

import cython
from cython import NULL, address, cast, sizeof
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import (
    Buffer,
    BufferPtr,
    Count,
    Flag,
    Object,
    Out,
    Size,
    Text,
    Void,
)
from cython.cimports.rokade.collection import digests
from cython.cimports.rokade.collection.digests import STRIDE, DigestPtr
from cython.cimports.rokade.collection.game_index import Entry, EntryPtr, SlotPtr
from cython.cimports.rokade.engine import hashing
from cython.cimports.rokade.engine.hashing import Key

from rokade.workers import Workers, sharing

PART_SIZE = 1 << 19  # bytes that are read from a temporary file at a time


@cython.final
@cython.cclass
class GameIndex:
    entries: Buffer
    by_key: SlotPtr  # each slot has an entry, counted from 1
    by_text: SlotPtr
    capacity: Size
    ends_near: Out  # four bytes for each slot, with a bit for the last stride of each game
    size: int64_t
    texts: Object
    digests: Object
    part_ends: list[int]  # in the file of digests

    def __init__(self, texts: IO[bytes], digests: IO[bytes]) -> None:
        self.texts, self.digests, self.part_ends = texts, digests, [0]
        self.grow()

    def __dealloc__(self) -> None:
        buffer.release(address(self.entries))
        free(self.by_key)
        free(self.by_text)
        free(self.ends_near)

    def __len__(self) -> int:
        return int(self.count())

    @cython.cfunc
    @cython.nogil
    def count(self) -> Size:
        return self.entries.size // sizeof(Entry)

    @cython.cfunc
    @cython.nogil
    def entry(self, number: Size) -> EntryPtr:
        return cast(EntryPtr, self.entries.data) + number

    @cython.cfunc
    @cython.nogil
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
        if self.by_key == NULL or self.by_text == NULL:
            raise MemoryError
        number: Size
        with cython.nogil:
            for number in range(self.count()):
                if self.entry(number).key:
                    self.slot_of(self.entry(number).key, False)[0] = number + 1
                    self.slot_of(self.entry(number).text_key, True)[0] = number + 1

    @cython.cfunc
    def admit(self, digest: DigestPtr, size: Size, spool: BufferPtr) -> Flag:
        entry: Entry = Entry(self.size, digest.text_key, digest.key, 0, digest.plies)
        if digest.key:
            slot: SlotPtr = self.slot_of(entry.text_key, True)
            if slot[0]:
                return False
            slot[0] = self.count() + 1
            slot = self.slot_of(entry.key, False)
            entry.earlier, slot[0] = slot[0], self.count() + 1
            whole: Size = digests.size_for(digest.plies)
            buffer.put_bytes(spool, digest, whole)
            cast(DigestPtr, spool.data + spool.size - whole).entry = self.count()
        buffer.put_bytes(address(self.entries), address(entry), sizeof(Entry))
        self.size += size
        return True

    def add(self, texts: list[bytes], packed: bytes) -> list[bool]:
        """Takes games with their digests. Says of each whether it is new, and keeps only those."""
        while 4 * (len(self) + len(texts)) > 3 * self.capacity:
            self.grow()
        spool: Buffer = Buffer(NULL, 0, 0)
        digest: DigestPtr = cast(DigestPtr, cast(Text, packed))
        are_new = []
        for text in texts:
            are_new.append(self.admit(digest, len(text), address(spool)))
            digest = digests.following(digest)
        self.digests.write(buffer.take_bytes(address(spool)))
        if (end := self.digests.tell()) >= self.part_ends[-1] + PART_SIZE:
            self.part_ends.append(end)
        self.texts.write(b"".join(compress(texts, are_new)))
        return are_new

    def extend(self, text: bytes) -> None:
        """Adds to the text of the last game."""
        self.texts.write(text)
        self.size += len(text)

    @cython.cfunc
    def offset_of(self, number: Size) -> int64_t:
        return self.entry(number).offset if number < self.count() else self.size

    def text(self, number: Size) -> bytes:
        self.texts.seek(self.offset_of(number))
        return bytes(self.texts.read(self.offset_of(number + 1) - self.offset_of(number)))

    def texts_between(self, first: Size, end: Size) -> Iterator[bytes]:
        """Gives them in parts of whole games."""
        while first < end:
            last: Size = first + 1
            while last < end and self.offset_of(last) < self.offset_of(first) + PART_SIZE:
                last += 1
            self.texts.seek(self.offset_of(first))
            yield self.texts.read(self.offset_of(last) - self.offset_of(first))
            first = last

    def plies(self, number: Size) -> int:
        return int(self.entry(number).plies)

    def with_same_moves(self, last: Size) -> list[int]:
        numbers = [last]
        while self.entry(last).earlier:
            last = self.entry(last).earlier - 1
            numbers.append(last)
        return numbers[::-1]

    def _parts(self) -> Iterator[bytes]:
        self.digests.seek(0)
        for start, end in pairwise(self.part_ends):
            yield self.digests.read(end - start)
        yield self.digests.read()

    @cython.cfunc
    @cython.nogil
    def near_byte(self, key: Key) -> Out:
        return self.ends_near + (key >> 4 & 4 * self.capacity - 1)

    def _note_ends(self, part: bytes) -> None:
        digest: DigestPtr = cast(DigestPtr, cast(Text, part))
        end: Text = cast(Text, part) + len(part)
        while cast(Text, digest) < end:
            self.near_byte(digest.stride_key)[0] |= 1 << (digest.stride_key >> 1 & 7)
            digest = digests.following(digest)

    @cython.cfunc
    @cython.nogil
    def find_shorter(self, digest: DigestPtr, pairs: BufferPtr) -> Void:
        line: Key = digest.start
        is_near: Flag = False
        ply: Count
        for ply in range(1, digest.plies):
            line = hashing.mix(line ^ digests.moves_in(digest)[ply - 1])
            if ply % STRIDE == 0:
                key: Key = digests.key_at(digest, line, ply)
                is_near = self.near_byte(key)[0] >> (key >> 1 & 7) & 1
            last: Size = self.slot_of(digests.key_at(digest, line, ply), False)[0] if is_near else 0
            if last:
                pair: SlotPtr = cast(SlotPtr, buffer.extend(pairs, 8))
                pair[0], pair[1] = last - 1, digest.entry

    def _shorter_games(self, part: bytes) -> list[tuple[int, int]]:
        """Pairs the last game with some moves with each game of `part` that goes on from there."""
        digest: DigestPtr = cast(DigestPtr, cast(Text, part))
        end: Text = cast(Text, part) + len(part)
        pairs: Buffer = Buffer(NULL, 0, 0)
        with cython.nogil:
            while cast(Text, digest) < end:
                self.find_shorter(digest, address(pairs))
                digest = digests.following(digest)
        return list(struct.iter_unpack("ii", buffer.take_bytes(address(pairs))))

    def candidates(self, threads: int) -> dict[int, list[int]]:
        """Maps the last game with some moves, if it may have copies, to the games that go on."""
        free(self.ends_near)
        self.ends_near = cast(Out, calloc(self.capacity, 4))
        if self.ends_near == NULL:
            raise MemoryError
        for part in self._parts():
            self._note_ends(part)
        longer: dict[int, list[int]] = {}
        tasks = (partial(self._shorter_games, part) for part in self._parts())
        workers: Workers[list[tuple[int, int]]] = sharing(threads)
        with closing(workers):
            for last, number in chain.from_iterable(workers.map(tasks)):
                longer.setdefault(last, []).append(number)
        index: Size
        for index in range(self.capacity):
            if self.by_key[index] and self.entry(self.by_key[index] - 1).earlier:
                longer.setdefault(self.by_key[index] - 1, [])
        return longer
