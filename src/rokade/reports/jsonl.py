"""Writes the JSON Lines report: one object for each game."""

import json

import cython
from cython.cimports.rokade.buffer import (
    Buffer,
    BufferPtr,
    Count,
    Size,
    Void,
    put_encoded,
    put_number,
    put_string,
    release,
    reserve,
    take_bytes,
)
from cython.cimports.rokade.bytescan import CString
from cython.cimports.rokade.engine.endings import NO_ENDING
from cython.cimports.rokade.engine.fen import MAX_FEN_SIZE, write_fen
from cython.cimports.rokade.game.batch import records_in
from cython.cimports.rokade.game.outcomes import INVALID, UNCHECKED, VALID, OutcomePtr, result_text
from cython.cimports.rokade.game.records import RecordsPtr, score_at, score_count
from cython.cimports.rokade.game.scores import ScorePtr
from cython.cimports.rokade.game.text import Location, block_start, move_to

from rokade.diagnostics.diagnostic import PlacedDiagnostic, by_game
from rokade.engine.endings import NAMES
from rokade.game.batch import Batch
from rokade.notation.languages import LANGUAGE_CODES

VALIDITIES = {VALID: b"true", INVALID: b"false", UNCHECKED: b"null"}
QUOTED_ENDINGS = {NO_ENDING: b"null"} | {code: f'"{name}"'.encode() for code, name in NAMES.items()}
QUOTED_LANGUAGES = [f'"{code}"'.encode() for code in LANGUAGE_CODES]


@cython.cfunc
def put_field(out: BufferPtr, key: CString, value: bytes) -> Void:
    put_string(out, key)
    put_encoded(out, value)


@cython.cfunc
def put_outcome(out: BufferPtr, outcome: OutcomePtr) -> Void:
    put_field(out, ', "valid": ', VALIDITIES[outcome.validity])
    put_field(out, ', "language": ', QUOTED_LANGUAGES[outcome.language])
    put_string(out, ', "plies": ')
    put_number(out, outcome.plies)
    if outcome.has_position:
        put_string(out, ', "final_fen": "')
        size: Size = write_fen(reserve(out, MAX_FEN_SIZE), cython.address(outcome.position))
        out.size += size
        put_string(out, '", "result": "')
    else:
        put_string(out, ', "final_fen": null, "result": "')
    put_string(out, result_text(outcome.result))
    put_field(out, '", "ending": ', QUOTED_ENDINGS[outcome.ending])
    put_field(out, ', "draw_reason": ', QUOTED_ENDINGS[outcome.draw_reason])


def json_lines(batch: Batch, diagnostics: list[PlacedDiagnostic]) -> bytes:
    records: RecordsPtr = records_in(batch)
    of_game = by_game(diagnostics)
    source: bytes = json.dumps(batch.block.source).encode()
    location: Location = block_start(records)
    text: Buffer = Buffer(cython.NULL, 0, 0)
    out: BufferPtr = cython.address(text)
    index: Count
    try:
        for index in range(score_count(records)):
            score: ScorePtr = score_at(records, index)
            move_to(records, cython.address(location), score.start)
            put_field(out, '{"source": ', source)
            put_string(out, ', "game": ')
            put_number(out, records.first_game + index)
            put_string(out, ', "line": ')
            put_number(out, location.line)
            put_outcome(out, cython.address(score.outcome))
            listed: bytes = b"[]"
            if score.finding_count:
                listed = json.dumps(
                    [one._asdict() for one in of_game[records.first_game + index]]
                ).encode()
            put_field(out, ', "diagnostics": ', listed)
            put_string(out, "}\n")
        return bytes(take_bytes(out))
    finally:
        release(out)
