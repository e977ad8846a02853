"""What replay found, as Python values."""

from typing import Any

import cython
from cython.cimports.rokade.engine.fen import fen_of
from cython.cimports.rokade.engine.snapshot import snapshot_of
from cython.cimports.rokade.engine.types import Count, Position
from cython.cimports.rokade.reading.records import (
    INVALID,
    UNCHECKED,
    VALID,
    WANTED,
    OutcomePtr,
    RecordsPtr,
    ScorePtr,
    TokenPtr,
    first_token,
    next_move,
    result_text,
    score_at,
    score_count,
)
from cython.cimports.rokade.reading.scanner import records_in
from cython.cimports.rokade.reading.text import Location, block_start, move_to, tags_of
from cython.cimports.rokade.replay.replayer import set_up

from rokade.engine.endings import NAMES
from rokade.engine.snapshot import Snapshot
from rokade.notation.languages import LANGUAGES
from rokade.notation.san import MoveWriter
from rokade.notation.written import LANGUAGE_CODES
from rokade.reading.scanner import Batch

VALIDITIES = {VALID: True, INVALID: False, UNCHECKED: None}
# Games share their moves' strings, to spare time and memory.
TEXTS: dict[int, tuple[str, str]] = {}


def played_moves(batch: Batch, index: Count) -> list[int]:
    records: RecordsPtr = records_in(batch)
    score: ScorePtr = score_at(records, index)
    token: TokenPtr = first_token(records, score)
    end: TokenPtr = token + score.token_count
    moves = []
    for _ in range(score.outcome.plies):
        token = next_move(token, end)
        moves.append(token.move)
        token += 1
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


def texts_of(move: int) -> tuple[str, str]:
    if len(TEXTS) > 100_000:
        TEXTS.clear()
    texts = TEXTS[move] = (
        MoveWriter(LANGUAGES["en"])(move),
        MoveWriter(LANGUAGES["en"], "uci")(move),
    )
    return texts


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
        texts = [TEXTS.get(move) or texts_of(move) for move in played_moves(batch, index)]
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
                "san": [san for san, _ in texts],
                "uci": [uci for _, uci in texts],
            }
        )
    return games
