"""Copies games as they are written, and so that each reads the same beside any other."""

import cython
from cython import NULL, address, cast
from cython.cimports.libc.string import memchr, memcmp
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Count, Flag, Object, Text, Void
from cython.cimports.rokade.bytescan import CString, Span
from cython.cimports.rokade.game.model import (
    batch as batches,
    games,
    outcomes,
    records as game_records,
)
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.games import GameRecordPtr, Manner, Verdict
from cython.cimports.rokade.game.model.outcomes import Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag

from rokade.game.model.batch import Batch
from rokade.game.model.transcript import Transcript
from rokade.pgn.writer import writer_with

UNCLOSED = {"unclosed-comment", "unclosed-variation"}


@cython.cfunc
@cython.nogil
def line_end_of(records: RecordsPtr, record: GameRecordPtr) -> CString:
    """The one that the game's first line has."""
    start: Text = records.text + record.start
    end: Text = cast(Text, memchr(start, 10, min(record.end + 2, records.size) - record.start))
    if end > start and end[-1] == 13:
        return "\r\n"
    return "\n"


@cython.cfunc
@cython.nogil
def own_text(records: RecordsPtr, record: GameRecordPtr) -> Span:
    text: Span = game_records.span_of(records, record.start, record.end)
    if text.size >= 3 and not memcmp(text.text, b"\xef\xbb\xbf", 3):
        text = Span(text.text + 3, text.size - 3)
    # The rest of a game that is too large may be in the next block.
    while record.refusal != Cause.LIMIT_GAME_SIZE and text.size:
        if not bytescan.is_space(text.text[text.size - 1]):
            break
        text.size -= 1
    return text


@cython.cfunc
@cython.nogil
def put_gap(out: BufferPtr, records: RecordsPtr, record: GameRecordPtr) -> Void:
    buffer.put_string(out, line_end_of(records, record))
    buffer.put_string(out, line_end_of(records, record))


@cython.cfunc
@cython.nogil
def put_result(out: BufferPtr, records: RecordsPtr, record: GameRecordPtr) -> Void:
    """Without one, the game would run on into the next."""
    text: Span = own_text(records, record)
    if not record.token_count or memchr(text.text, ord(";"), text.size):
        put_gap(out, records, record)
    else:
        buffer.put_byte(out, ord(" "))
    buffer.put_string(out, outcomes.result_text(record.outcome.result))


@cython.cfunc
def is_unclosed(game: Transcript | None) -> Flag:
    return bool(game and UNCLOSED.intersection([item.reason for item in game.items]))


@cython.cfunc
def ends_in_tag(game: Transcript | None) -> Flag:
    """Its file was cut off there. Before a line end, the tag would only lack its closing signs."""
    last = game.items[-1] if game and game.items else None
    return bool(game and last and last.reason == "bad-tag" and last.end == game.end)


@cython.cfunc
def depends_on_context(
    record: GameRecordPtr, game: Transcript | None, text: Object, is_joined: Flag
) -> Flag:
    """A caption may pass for the next game's heading, and a position for a note on the last.

    A forfeit's 0-0 may pass for castling. Before more tags, a game with tags is always safe.
    """
    if record.refusal or (record.manner == Manner.TAGGED and not is_joined):
        return ends_in_tag(game)
    worded_end: Count = game.worded_result.end if game and game.worded_result else 0
    after = text[max(worded_end, record.result_end) : record.end].rstrip(b" \t\r\n.!)")
    if record.manner == Manner.TAGGED:
        has_more_lines: Flag = b"\n" in after or b"\r" in after
        return has_more_lines or record.is_forfeit or is_unclosed(game) or ends_in_tag(game)
    has_position: Flag = games.has_tag(record, KnownTag.FEN) or not record.outcome.has_position
    is_told: Flag = record.manner == Manner.IN_PROSE or bool(game and game.has_outside_tags)
    return has_position or is_told or bool(after) or is_unclosed(game)


@cython.cfunc
def has_ended(record: GameRecordPtr, game: Transcript | None) -> Flag:
    """Or has a fault that a result would only become a part of."""
    is_worded = game and game.worded_result and game.worded_result.start > game.start
    return bool(record.written_result or record.refusal or is_worded or is_unclosed(game))


@cython.cfunc
def put_odd_game(
    out: BufferPtr, batch: Object, index: Count, is_joined: Flag, is_eight_bit: Flag
) -> Object:
    records: RecordsPtr = batches.records_in(batch)
    record: GameRecordPtr = game_records.record_at(records, index)
    block, game = batch.block, batch.transcripts.get(index)
    if block.rows or block.document or depends_on_context(record, game, block.text, is_joined):
        buffer.put_encoded(out, writer_with().write(batch, index))
        return
    text: bytes = bytescan.bytes_of(own_text(records, record))
    buffer.put_encoded(
        out, block.file_bytes(text, record.start, record.end) if is_eight_bit else text
    )
    if not has_ended(record, game):
        put_result(out, records, record)
    if record.refusal != Cause.LIMIT_GAME_SIZE or block.is_last:
        put_gap(out, records, record)


def as_written(
    batch: Batch, is_joined: Flag, valid: bool | None = None, keeps_encoding: bool = False
) -> bytes:
    """The wanted games, or those that are `valid` or not. One without a text of its own is PGN.

    With `is_joined` they will stand among the games of other files, which makes them UTF-8.
    """
    block = batch.block
    if block.is_overflow:
        return b"" if valid else bytes(writer_with().write(batch))
    records: RecordsPtr = batches.records_in(batch)
    is_eight_bit: Flag = keeps_encoding and not is_joined and block.encoding.spans is not None
    are_all_odd: Flag = bool(block.rows or block.document) or is_eight_bit
    takes_valid: Flag = valid is None or valid
    takes_others: Flag = not valid
    out: Buffer = Buffer(NULL, 0, 0)
    index: Count
    try:
        with cython.nogil:
            for index in range(game_records.game_count(records)):
                record: GameRecordPtr = game_records.record_at(records, index)
                is_valid: Flag = record.outcome.validity == Validity.VALID
                if record.verdict != Verdict.WANTED or not (
                    takes_valid if is_valid else takes_others
                ):
                    continue
                has_odd_end: Flag = record.is_forfeit or record.end > record.result_end
                if are_all_odd or record.is_loose or (is_joined and has_odd_end):
                    with cython.gil:
                        put_odd_game(address(out), batch, index, is_joined, is_eight_bit)
                    continue
                bytescan.put_span(address(out), own_text(records, record))
                if not record.written_result:
                    put_result(address(out), records, record)
                put_gap(address(out), records, record)
        return bytes(buffer.take_bytes(address(out)))
    finally:
        buffer.release(address(out))
