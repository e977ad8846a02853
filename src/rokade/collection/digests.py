"""Boils games down to their main line and a few hashes, for the index of a merge."""

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Count, Object, Size, Void
from cython.cimports.rokade.bytescan import Span, SpanPtr
from cython.cimports.rokade.collection.digests import (
    LONG_GAME,
    STRIDE,
    DigestPtr,
    following,
    key_at,
    moves_in,
    size_for,
)
from cython.cimports.rokade.engine import hashing
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    records as game_records,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.outcomes import Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag

from rokade.collection.copies import surname_of
from rokade.game.model.batch import Batch

NAME_KEYS: dict[bytes, int] = {}


@cython.cfunc
def name_key(records: RecordsPtr, record: GameRecordPtr) -> Object:
    """0 unless both players are named."""
    if tags.is_unknown(game_records.tag_value(records, record, KnownTag.BLACK)):
        return 0
    name: bytes = bytescan.bytes_of(game_records.tag_value(records, record, KnownTag.WHITE))
    if (key := NAME_KEYS.get(name)) is None:
        if len(NAME_KEYS) > 1 << 18:
            NAME_KEYS.clear()
        surname = surname_of(name.decode(errors="replace"))
        key = NAME_KEYS[name] = hash(surname) % 2**63 if surname else 0
    return key


@cython.cfunc
@cython.nogil
def key_of_text(text: Span) -> Key:
    """Four chains, since each step of one must wait for the step before."""
    keys = declare(Key[4], [text.size, 0, 0, 0])
    words = declare(Key[4], [0, 0, 0, 0])
    place: Size
    lane: Size
    for place in range(0, text.size, 32):
        if place + 32 <= text.size:
            memcpy(words, text.text + place, 32)
        else:
            memcpy(words, text.text + place, text.size - place)
        for lane in range(4):
            keys[lane] = hashing.mix(keys[lane] ^ words[lane])
    key: Key = 0
    for lane in range(4):
        key = hashing.mix(key ^ keys[lane])
    return key | 1


@cython.cfunc
@cython.nogil
def fill_in(digest: DigestPtr, records: RecordsPtr, text: Span) -> Void:
    record: GameRecordPtr = game_records.record_at(records, digest.entry)
    cursor: Cursor = cursors.main_line(records, record)
    line: Key = digest.start
    ply: Count
    for ply in range(1, digest.plies + 1):
        move: Move = cursors.next_move(address(cursor)) & MoveBits.SQUARES_AND_PROMOTION
        moves_in(digest)[ply - 1] = move
        line = hashing.mix(line ^ move)
        if ply == digest.plies // STRIDE * STRIDE:
            digest.stride_key = key_at(digest, line, ply)
    digest.key, digest.text_key = key_at(digest, line, digest.plies), key_of_text(text)


@cython.cfunc
def begin_digest(out: BufferPtr, records: RecordsPtr, index: Count) -> Object:
    """With what takes the GIL. For now `entry` is the game's place in its batch."""
    record: GameRecordPtr = game_records.record_at(records, index)
    name: Key = name_key(records, record)
    may_merge = record.outcome.validity == Validity.VALID and (
        name != 0 or record.outcome.plies >= LONG_GAME
    )
    size: Size = size_for(record.outcome.plies if may_merge else 0)
    digest: DigestPtr = cast(DigestPtr, memset(buffer.extend(out, size), 0, size))
    if may_merge:
        digest.start, digest.name = record.outcome.start_key, name
        digest.entry, digest.plies = index, record.outcome.plies


def digests_of(batch: Batch, games: list[int], texts: list[bytes]) -> bytes:
    """One for each of `games`, which are written as `texts`."""
    records: RecordsPtr = batches.records_in(batch)
    out: Buffer = Buffer(NULL, 0, 0)
    spans: Buffer = Buffer(NULL, 0, 0)
    count: Count = len(games)
    place: Count
    try:
        sources: SpanPtr = cast(SpanPtr, buffer.reserve(address(spans), count * sizeof(Span)))
        for place in range(count):
            text: bytes = texts[place]
            sources[place] = Span(text, len(text))
            begin_digest(address(out), records, games[place])
        with cython.nogil:
            digest: DigestPtr = cast(DigestPtr, out.data)
            for place in range(count):
                if digest.name or digest.plies:
                    fill_in(digest, records, sources[place])
                digest = following(digest)
        return bytes(buffer.take_bytes(address(out)))
    finally:
        buffer.release(address(out))
        buffer.release(address(spans))
