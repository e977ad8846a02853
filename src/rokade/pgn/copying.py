"""Copies games as they are written, and so that each reads the same beside any other."""

import cython
from cython import NULL, address, cast
from cython.cimports.libc.string import memchr, memcmp
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Count, Flag, Object, Text, Void
from cython.cimports.rokade.bytescan import CString, Span
from cython.cimports.rokade.game.model import (
    batch as batches,
    outcomes,
    records as game_records,
    scores,
)
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.outcomes import Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.scores import Manner, ScorePtr, Verdict
from cython.cimports.rokade.game.model.tag_names import KnownTag

from rokade.game.model.batch import Batch
from rokade.game.model.transcript import Transcript
from rokade.pgn.writer import writer_with

UNCLOSED = {"unclosed-comment", "unclosed-variation"}


@cython.cfunc
@cython.nogil
def line_end_of(records: RecordsPtr, score: ScorePtr) -> CString:
    """The one that the game's first line has."""
    start: Text = records.text + score.start
    end: Text = cast(Text, memchr(start, 10, min(score.end + 2, records.size) - score.start))
    if end > start and end[-1] == 13:
        return "\r\n"
    return "\n"


@cython.cfunc
@cython.nogil
def own_text(records: RecordsPtr, score: ScorePtr) -> Span:
    text: Span = game_records.span_of(records, score.start, score.end)
    if text.size >= 3 and not memcmp(text.text, b"\xef\xbb\xbf", 3):
        text = Span(text.text + 3, text.size - 3)
    # The rest of a game that is too large may be in the next block.
    while score.refusal != Cause.LIMIT_GAME_SIZE and text.size:
        if not bytescan.is_space(text.text[text.size - 1]):
            break
        text.size -= 1
    return text


@cython.cfunc
@cython.nogil
def put_gap(out: BufferPtr, records: RecordsPtr, score: ScorePtr) -> Void:
    buffer.put_string(out, line_end_of(records, score))
    buffer.put_string(out, line_end_of(records, score))


@cython.cfunc
@cython.nogil
def put_result(out: BufferPtr, records: RecordsPtr, score: ScorePtr) -> Void:
    """Without one, the game would run on into the next."""
    text: Span = own_text(records, score)
    if not score.token_count or memchr(text.text, ord(";"), text.size):
        put_gap(out, records, score)
    else:
        buffer.put_byte(out, ord(" "))
    buffer.put_string(out, outcomes.result_text(score.outcome.result))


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
    score: ScorePtr, game: Transcript | None, text: Object, is_joined: Flag
) -> Flag:
    """A caption may pass for the next game's heading, and a position for a note on the last.

    A forfeit's 0-0 may pass for castling. Before more tags, a game with tags is always safe.
    """
    if score.refusal or (score.manner == Manner.TAGGED and not is_joined):
        return ends_in_tag(game)
    worded_end: Count = game.worded_result.end if game and game.worded_result else 0
    after = text[max(worded_end, score.result_end) : score.end].rstrip(b" \t\r\n.!)")
    if score.manner == Manner.TAGGED:
        has_more_lines: Flag = b"\n" in after or b"\r" in after
        return has_more_lines or score.is_forfeit or is_unclosed(game) or ends_in_tag(game)
    has_position: Flag = scores.has_tag(score, KnownTag.FEN) or not score.outcome.has_position
    is_told: Flag = score.manner == Manner.IN_PROSE or bool(game and game.has_outside_tags)
    return has_position or is_told or bool(after) or is_unclosed(game)


@cython.cfunc
def has_ended(score: ScorePtr, game: Transcript | None) -> Flag:
    """Or has a fault that a result would only become a part of."""
    is_worded = game and game.worded_result and game.worded_result.start > game.start
    return bool(score.written_result or score.refusal or is_worded or is_unclosed(game))


@cython.cfunc
def put_odd_game(
    out: BufferPtr, batch: Object, index: Count, is_joined: Flag, is_eight_bit: Flag
) -> Object:
    records: RecordsPtr = batches.records_in(batch)
    score: ScorePtr = game_records.score_at(records, index)
    block, game = batch.block, batch.transcripts.get(index)
    if block.rows or block.document or depends_on_context(score, game, block.text, is_joined):
        buffer.put_encoded(out, writer_with().write(batch, index))
        return
    text: bytes = bytescan.bytes_of(own_text(records, score))
    buffer.put_encoded(
        out, block.file_bytes(text, score.start, score.end) if is_eight_bit else text
    )
    if not has_ended(score, game):
        put_result(out, records, score)
    if score.refusal != Cause.LIMIT_GAME_SIZE or block.is_last:
        put_gap(out, records, score)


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
            for index in range(game_records.score_count(records)):
                score: ScorePtr = game_records.score_at(records, index)
                is_valid: Flag = score.outcome.validity == Validity.VALID
                if score.verdict != Verdict.WANTED or not (
                    takes_valid if is_valid else takes_others
                ):
                    continue
                has_odd_end: Flag = score.is_forfeit or score.end > score.result_end
                if are_all_odd or score.is_loose or (is_joined and has_odd_end):
                    with cython.gil:
                        put_odd_game(address(out), batch, index, is_joined, is_eight_bit)
                    continue
                bytescan.put_span(address(out), own_text(records, score))
                if not score.written_result:
                    put_result(address(out), records, score)
                put_gap(address(out), records, score)
        return bytes(buffer.take_bytes(address(out)))
    finally:
        buffer.release(address(out))
