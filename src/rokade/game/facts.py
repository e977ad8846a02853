"""What replay found, as Python values."""

from typing import Any

import cython
from cython.cimports.rokade.buffer import Count
from cython.cimports.rokade.engine.boards import Position
from cython.cimports.rokade.engine.fen import fen_of
from cython.cimports.rokade.engine.snapshot import snapshot_of
from cython.cimports.rokade.game.batch import records_in
from cython.cimports.rokade.game.cursor import Cursor, main_line, next_move
from cython.cimports.rokade.game.outcomes import INVALID, UNCHECKED, VALID, OutcomePtr, result_text
from cython.cimports.rokade.game.records import RecordsPtr, score_at, score_count
from cython.cimports.rokade.game.scores import WANTED, ScorePtr
from cython.cimports.rokade.game.start import set_up
from cython.cimports.rokade.game.text import Location, block_start, move_to, tags_of
from cython.cimports.rokade.notation.san import san_name, uci_name

from rokade.engine.endings import NAMES
from rokade.engine.snapshot import Snapshot
from rokade.game.batch import Batch
from rokade.notation.languages import LANGUAGE_CODES

VALIDITIES = {VALID: True, INVALID: False, UNCHECKED: None}


def played_moves(batch: Batch, index: Count) -> list[int]:
    records: RecordsPtr = records_in(batch)
    score: ScorePtr = score_at(records, index)
    cursor: Cursor = main_line(records, score)
    moves = []
    while next_move(cython.address(cursor)):
        moves.append(cursor.token.move)
    return moves


def start_position(batch: Batch, index: Count) -> Snapshot | None:
    records: RecordsPtr = records_in(batch)
    if not score_at(records, index).outcome.has_position:
        return None
    position = cython.declare(Position)
    set_up(cython.address(position), records, score_at(records, index))
    start: Snapshot = snapshot_of(cython.address(position))
    return start


def verdicts(batch: Batch) -> list[tuple[bool | None, str]]:
    """Whether each game is valid, and its language."""
    records: RecordsPtr = records_in(batch)
    return [
        (
            VALIDITIES[score_at(records, index).outcome.validity],
            LANGUAGE_CODES[score_at(records, index).outcome.language],
        )
        for index in range(score_count(records))
    ]


def facts_of(batch: Batch) -> list[dict[str, Any]]:
    """For each game that is wanted."""
    records: RecordsPtr = records_in(batch)
    location: Location = block_start(records)
    games = []
    index: Count
    for index in range(score_count(records)):
        score: ScorePtr = score_at(records, index)
        if score.verdict != WANTED:
            continue
        outcome: OutcomePtr = cython.address(score.outcome)
        move_to(records, cython.address(location), score.start)
        san, uci = [], []
        cursor: Cursor = main_line(records, score)
        while next_move(cython.address(cursor)):
            san.append(san_name(cursor.token.move))
            uci.append(uci_name(cursor.token.move))
        result: bytes = result_text(outcome.result)
        games.append(
            {
                "game": records.first_game + index,
                "line": location.line,
                "valid": VALIDITIES[outcome.validity],
                "language": LANGUAGE_CODES[outcome.language],
                "plies": outcome.plies,
                "final_fen": fen_of(cython.address(outcome.position))
                if outcome.has_position
                else None,
                "result": result.decode(),
                "ending": NAMES.get(outcome.ending),
                "draw_reason": NAMES.get(outcome.draw_reason),
                "tags": tags_of(records, score),
                "san": san,
                "uci": uci,
            }
        )
    return games
