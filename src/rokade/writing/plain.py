"""Writes the report for a pipe or a file, as `terminal.plain_line` would for each fault.

Some files have a warning in every game. Making a notice of each would take longer than the replay.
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
from cython.cimports.rokade.diagnostics.notices import (
    LONGEST_TOKEN,
    Tour,
    TourPtr,
    column_of,
    has_stock_message,
    names_a_move,
    next_fault,
    notice_of,
    plain_explanation,
    tour_of,
)
from cython.cimports.rokade.notation.san import put_move_number
from cython.cimports.rokade.reading.findings import is_error
from cython.cimports.rokade.reading.records import FaultPtr, span_of
from cython.cimports.rokade.reading.scanner import records_in

from rokade.diagnostics.messages import Messages
from rokade.diagnostics.notices import Explainer
from rokade.reading.findings import FINDINGS
from rokade.reading.scanner import Batch
from rokade.writing.terminal import plain_line, printable


@cython.cfunc
def is_stock_warning(tour: TourPtr) -> Flag:
    """And its move, if it names one, can be shown as it stands."""
    fault: FaultPtr = tour.fault
    if is_error(fault.finding) or not has_stock_message(fault):
        return False
    token: Span = span_of(tour.records, fault.start, fault.end)
    index: Size
    for index in range(token.size if names_a_move(fault) else 0):
        if index == LONGEST_TOKEN or not ord(" ") <= token.text[index] <= ord("~"):
            return False
    return True


@cython.cfunc
def wording_of(tour: TourPtr, known: dict[int, tuple[bytes, bytes]], say: Object) -> Object:
    """What comes before the move, and what comes after it."""
    key: int64_t = tour.fault.detail
    key = ((key * 256 + tour.fault.finding) * 256 + tour.score.outcome.language) * 256
    key += tour.score.outcome.result
    wording = known.get(key)
    if wording is None:
        wording = known[key] = (
            f": warning[{FINDINGS[tour.fault.finding][0]}]: ".encode(),
            f"{printable(plain_explanation(tour, '', say).text)}\n".encode(),
        )
    return wording


@cython.cfunc
def put_move(out: BufferPtr, tour: TourPtr) -> Void:
    fault: FaultPtr = tour.fault
    put_move_number(out, fault.half_moves)
    put_byte(out, ord(" "))
    put_bytes(out, tour.records.text + fault.start, fault.end - fault.start)
    put_string(out, ": ")


def plain_lines(batch: Batch, say: Messages) -> bytes:
    source: bytes = f"{printable(batch.block.source)}:".encode()
    explainer = Explainer(say)
    known: dict[int, tuple[bytes, bytes]] = {}
    faults: Tour = tour_of(records_in(batch))
    tour: TourPtr = cython.address(faults)
    text: Buffer = Buffer(cython.NULL, 0, 0)
    out: BufferPtr = cython.address(text)
    try:
        while next_fault(tour):
            if not is_stock_warning(tour):
                notice = notice_of(tour, batch.block.source, explainer)
                put_encoded(out, plain_line(notice, say).encode())
                continue
            label, message = wording_of(tour, known, say)
            put_encoded(out, source)
            put_number(out, tour.location.line)
            put_byte(out, ord(":"))
            put_number(out, column_of(tour))
            put_encoded(out, label)
            if names_a_move(tour.fault):
                put_move(out, tour)
            put_encoded(out, message)
        return bytes(take_bytes(out))
    finally:
        release(out)
