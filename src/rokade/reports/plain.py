"""Writes the report for a pipe or a file, as `terminal.plain_line` would for each finding.

Some files have a warning in every game. Making an object of each would take longer than the replay.
"""

import cython
from cython import NULL, address
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Flag, Object, Size, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.diagnostics import explainer as explainers
from cython.cimports.rokade.diagnostics.explainer import (
    LONGEST_TOKEN,
    FindingCursor,
    FindingCursorPtr,
)
from cython.cimports.rokade.game.model import (
    batch as batches,
    findings as game_findings,
    records as game_records,
)
from cython.cimports.rokade.game.model.findings import FindingPtr
from cython.cimports.rokade.notation import san

from rokade.diagnostics.explainer import Explainer
from rokade.diagnostics.messages import Messages
from rokade.game.model.batch import Batch
from rokade.game.model.findings import CAUSES
from rokade.reports.terminal import plain_line, printable


@cython.cfunc
def is_stock_warning(cursor: FindingCursorPtr) -> Flag:
    """And its move, if it names one, can be shown as it stands."""
    finding: FindingPtr = cursor.finding
    if game_findings.is_error(finding.cause) or not explainers.has_stock_message(finding):
        return False
    token: Span = game_records.span_of(cursor.records, finding.start, finding.end)
    index: Size
    for index in range(token.size if explainers.names_a_move(finding) else 0):
        if index == LONGEST_TOKEN or not ord(" ") <= token.text[index] <= ord("~"):
            return False
    return True


@cython.cfunc
def wording_of(
    cursor: FindingCursorPtr, known: dict[int, tuple[bytes, bytes]], say: Object
) -> Object:
    """What comes before the move, and what comes after it."""
    key: int64_t = cursor.finding.detail
    key = ((key * 256 + cursor.finding.cause) * 256 + cursor.record.outcome.language) * 256
    key += cursor.record.outcome.result
    wording = known.get(key)
    if wording is None:
        wording = known[key] = (
            f": warning[{CAUSES[cursor.finding.cause][0]}]: ".encode(),
            f"{printable(explainers.plain_explanation(cursor, '', say).text)}\n".encode(),
        )
    return wording


@cython.cfunc
def put_move(out: BufferPtr, cursor: FindingCursorPtr) -> Void:
    finding: FindingPtr = cursor.finding
    san.put_move_number(out, finding.numbered_ply)
    buffer.put_byte(out, ord(" "))
    buffer.put_bytes(out, cursor.records.text + finding.start, finding.end - finding.start)
    buffer.put_string(out, ": ")


def plain_lines(batch: Batch, say: Messages) -> bytes:
    if not batches.records_in(batch).findings.size:
        return b""
    source: bytes = f"{printable(batch.block.source)}:".encode()
    explainer = Explainer(say)
    known: dict[int, tuple[bytes, bytes]] = {}
    findings: FindingCursor = explainers.findings_of(batches.records_in(batch))
    cursor: FindingCursorPtr = address(findings)
    text: Buffer = Buffer(NULL, 0, 0)
    out: BufferPtr = address(text)
    try:
        while explainers.next_finding(cursor):
            if not is_stock_warning(cursor):
                placed = explainers.diagnostic_of(cursor, batch.block.source, explainer)
                buffer.put_encoded(out, plain_line(placed, say).encode())
                continue
            label, message = wording_of(cursor, known, say)
            buffer.put_encoded(out, source)
            buffer.put_number(out, cursor.location.line)
            buffer.put_byte(out, ord(":"))
            buffer.put_number(out, explainers.column_of(cursor))
            buffer.put_encoded(out, label)
            if explainers.names_a_move(cursor.finding):
                put_move(out, cursor)
            buffer.put_encoded(out, message)
        return bytes(buffer.take_bytes(out))
    finally:
        buffer.release(out)
