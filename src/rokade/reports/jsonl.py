"""Writes the JSON Lines report: one object for each game."""

import json

import cython
from cython import NULL, address
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Count, Size, Void
from cython.cimports.rokade.bytescan import CString
from cython.cimports.rokade.engine import fen as fens
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.fen import MAX_FEN_SIZE
from cython.cimports.rokade.game.model import (
    batch as batches,
    outcomes,
    records as game_records,
    text as game_text,
)
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.outcomes import OutcomePtr, Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.text import Location

from rokade.diagnostics.diagnostic import PlacedDiagnostic, by_game
from rokade.engine.endings import NAMES
from rokade.game.model.batch import Batch
from rokade.notation.languages import LANGUAGE_CODES

VALIDITIES = {Validity.VALID: b"true", Validity.INVALID: b"false", Validity.UNCHECKED: b"null"}
QUOTED_ENDINGS = {Ending.NO_ENDING: b"null"} | {
    code: f'"{name}"'.encode() for code, name in NAMES.items()
}
QUOTED_LANGUAGES = [f'"{code}"'.encode() for code in LANGUAGE_CODES]


@cython.cfunc
def put_field(out: BufferPtr, key: CString, value: bytes) -> Void:
    buffer.put_string(out, key)
    buffer.put_encoded(out, value)


@cython.cfunc
def put_outcome(out: BufferPtr, outcome: OutcomePtr) -> Void:
    put_field(out, ', "valid": ', VALIDITIES[outcome.validity])
    put_field(out, ', "language": ', QUOTED_LANGUAGES[outcome.language])
    buffer.put_string(out, ', "plies": ')
    buffer.put_number(out, outcome.plies)
    if outcome.has_position:
        buffer.put_string(out, ', "final_fen": "')
        size: Size = fens.write_fen(buffer.reserve(out, MAX_FEN_SIZE), address(outcome.position))
        out.size += size
        buffer.put_string(out, '", "result": "')
    else:
        buffer.put_string(out, ', "final_fen": null, "result": "')
    buffer.put_string(out, outcomes.result_text(outcome.result))
    put_field(out, '", "ending": ', QUOTED_ENDINGS[outcome.ending])
    put_field(out, ', "draw_reason": ', QUOTED_ENDINGS[outcome.draw_reason])


def json_lines(batch: Batch, diagnostics: list[PlacedDiagnostic]) -> bytes:
    records: RecordsPtr = batches.records_in(batch)
    of_game = by_game(diagnostics)
    source: bytes = json.dumps(batch.block.source).encode()
    location: Location = game_text.block_start(records)
    text: Buffer = Buffer(NULL, 0, 0)
    out: BufferPtr = address(text)
    index: Count
    try:
        for index in range(game_records.game_count(records)):
            record: GameRecordPtr = game_records.record_at(records, index)
            game_text.move_to(records, address(location), record.start)
            put_field(out, '{"source": ', source)
            buffer.put_string(out, ', "game": ')
            buffer.put_number(out, records.first_game + index)
            buffer.put_string(out, ', "line": ')
            buffer.put_number(out, location.line)
            put_outcome(out, address(record.outcome))
            listed: bytes = b"[]"
            if record.finding_count:
                listed = json.dumps(
                    [one._asdict() for one in of_game[records.first_game + index]]
                ).encode()
            put_field(out, ', "diagnostics": ', listed)
            buffer.put_string(out, "}\n")
        return bytes(buffer.take_bytes(out))
    finally:
        buffer.release(out)
