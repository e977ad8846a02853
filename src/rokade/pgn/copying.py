"""Copies games as they are written."""

import cython
from cython import NULL, address, cast
from cython.cimports.libc.string import memchr, memcmp
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Count, Flag, Size, Text, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game.model import batch as batches, records as game_records
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.outcomes import Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.scores import Manner, ScorePtr, Verdict

from rokade.game.model.batch import Batch
from rokade.pgn.writer import writer_with


@cython.cfunc
@cython.nogil
def put_gap(out: BufferPtr, records: RecordsPtr, score: ScorePtr) -> Void:
    """A blank line, with the line ends that the game's first line has."""
    start: Text = records.text + score.start
    end: Text = cast(Text, memchr(start, 10, min(score.end + 2, records.size) - score.start))
    buffer.put_string(out, "\r\n\r\n" if end > start and end[-1] == 13 else "\n\n")


@cython.cfunc
@cython.nogil
def put_own_text(out: BufferPtr, records: RecordsPtr, score: ScorePtr) -> Void:
    text: Span = game_records.span_of(records, score.start, score.end)
    if text.size >= 3 and not memcmp(text.text, b"\xef\xbb\xbf", 3):
        text = Span(text.text + 3, text.size - 3)
    bytescan.put_span(out, text)
    if score.refusal != Cause.LIMIT_GAME_SIZE:  # the rest of such a game may be in the next block
        end: Size = out.size - text.size
        while out.size > end and bytescan.is_space(out.data[out.size - 1]):
            out.size -= 1
        put_gap(out, records, score)


def as_written(batch: Batch, only: Count = -1) -> bytes:
    """The wanted games, or only one. A table's row or a game in an article becomes PGN."""
    block = batch.block
    if block.is_overflow:
        return bytes(writer_with().write(batch))
    records: RecordsPtr = batches.records_in(batch)
    has_no_text: Flag = bool(block.rows or block.document)
    out: Buffer = Buffer(NULL, 0, 0)
    index: Count
    try:
        with cython.nogil:
            for index in range(max(only, 0), only + 1 or game_records.score_count(records)):
                score: ScorePtr = game_records.score_at(records, index)
                if score.verdict != Verdict.WANTED:
                    continue
                if has_no_text or score.manner == Manner.IN_PROSE:
                    with cython.gil:
                        buffer.put_encoded(address(out), writer_with().write(batch, index))
                else:
                    put_own_text(address(out), records, score)
        return bytes(buffer.take_bytes(address(out)))
    finally:
        buffer.release(address(out))


def own_texts(batch: Batch, valid: bool) -> bytes:
    """The games that are valid, or those that are not known to be, in their own encoding."""
    records: RecordsPtr = batches.records_in(batch)
    block = batch.block
    if block.is_overflow:
        return b"" if valid else bytes(block.text[: block.size]) + b"\n\n" * block.is_last
    is_eight_bit: Flag = block.encoding.spans is not None
    out: Buffer = Buffer(NULL, 0, 0)
    index: Count
    for index in range(game_records.score_count(records)):
        score: ScorePtr = game_records.score_at(records, index)
        if (score.outcome.validity == Validity.VALID) == valid:
            own: Span = game_records.span_of(records, score.start, score.end)
            if is_eight_bit:
                stored: bytes = block.file_bytes(bytescan.bytes_of(own), score.start, score.end)
                own = Span(stored, len(stored))
            bytescan.put_span(address(out), own)
            if score.refusal != Cause.LIMIT_GAME_SIZE or block.is_last:
                put_gap(address(out), records, score)
    return bytes(buffer.take_bytes(address(out)))
