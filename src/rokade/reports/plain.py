"""Writes the report for a pipe or a file, as `terminal.plain_line` would for each finding.

Some files have a warning in every game. Making an object of each would take longer than the replay.
"""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade.buffer import (
    Buffer,
    BufferPtr,
    Flag,
    Object,
    Size,
    Void,
    put_byte,
    put_bytes,
    put_encoded,
    put_number,
    put_string,
    release,
    take_bytes,
)
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.diagnostics.explainer import (
    LONGEST_TOKEN,
    FindingCursor,
    FindingCursorPtr,
    column_of,
    diagnostic_of,
    findings_of,
    has_stock_message,
    names_a_move,
    next_finding,
    plain_explanation,
)
from cython.cimports.rokade.game.batch import records_in
from cython.cimports.rokade.game.findings import FindingPtr, is_error
from cython.cimports.rokade.game.records import span_of
from cython.cimports.rokade.notation.san import put_move_number

from rokade.diagnostics.explainer import Explainer
from rokade.diagnostics.messages import Messages
from rokade.game.batch import Batch
from rokade.game.findings import CAUSES
from rokade.reports.terminal import plain_line, printable


@cython.cfunc
def is_stock_warning(cursor: FindingCursorPtr) -> Flag:
    """And its move, if it names one, can be shown as it stands."""
    finding: FindingPtr = cursor.finding
    if is_error(finding.cause) or not has_stock_message(finding):
        return False
    token: Span = span_of(cursor.records, finding.start, finding.end)
    index: Size
    for index in range(token.size if names_a_move(finding) else 0):
        if index == LONGEST_TOKEN or not ord(" ") <= token.text[index] <= ord("~"):
            return False
    return True


@cython.cfunc
def wording_of(
    cursor: FindingCursorPtr, known: dict[int, tuple[bytes, bytes]], say: Object
) -> Object:
    """What comes before the move, and what comes after it."""
    key: int64_t = cursor.finding.detail
    key = ((key * 256 + cursor.finding.cause) * 256 + cursor.score.outcome.language) * 256
    key += cursor.score.outcome.result
    wording = known.get(key)
    if wording is None:
        wording = known[key] = (
            f": warning[{CAUSES[cursor.finding.cause][0]}]: ".encode(),
            f"{printable(plain_explanation(cursor, '', say).text)}\n".encode(),
        )
    return wording


@cython.cfunc
def put_move(out: BufferPtr, cursor: FindingCursorPtr) -> Void:
    finding: FindingPtr = cursor.finding
    put_move_number(out, finding.numbered_ply)
    put_byte(out, ord(" "))
    put_bytes(out, cursor.records.text + finding.start, finding.end - finding.start)
    put_string(out, ": ")


def plain_lines(batch: Batch, say: Messages) -> bytes:
    source: bytes = f"{printable(batch.block.source)}:".encode()
    explainer = Explainer(say)
    known: dict[int, tuple[bytes, bytes]] = {}
    findings: FindingCursor = findings_of(records_in(batch))
    cursor: FindingCursorPtr = cython.address(findings)
    text: Buffer = Buffer(cython.NULL, 0, 0)
    out: BufferPtr = cython.address(text)
    try:
        while next_finding(cursor):
            if not is_stock_warning(cursor):
                placed = diagnostic_of(cursor, batch.block.source, explainer)
                put_encoded(out, plain_line(placed, say).encode())
                continue
            label, message = wording_of(cursor, known, say)
            put_encoded(out, source)
            put_number(out, cursor.location.line)
            put_byte(out, ord(":"))
            put_number(out, column_of(cursor))
            put_encoded(out, label)
            if names_a_move(cursor.finding):
                put_move(out, cursor)
            put_encoded(out, message)
        return bytes(take_bytes(out))
    finally:
        release(out)
