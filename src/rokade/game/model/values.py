"""What replay found, as Python values."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import cython
from cython import NULL, address, cast, declare
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, Count, Flag, Object, Text
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine import fen as fens, snapshot as snapshots
from cython.cimports.rokade.engine.boards import Position
from cython.cimports.rokade.game import clocks_and_evals, move_times
from cython.cimports.rokade.game.clocks_and_evals import ABSENT, MoveStats, MoveStatsPtr
from cython.cimports.rokade.game.headers import start as starts
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    records as game_records,
    text as game_text,
    unplayed_tokens,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.games import GameRecordPtr, Verdict
from cython.cimports.rokade.game.model.outcomes import OutcomePtr, Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.text import Location
from cython.cimports.rokade.game.model.tokens import Place, TokenKind, TokenPtr
from cython.cimports.rokade.notation import san as san_writer

from rokade.engine.endings import NAMES
from rokade.engine.snapshot import Snapshot
from rokade.game.model.batch import Batch
from rokade.game.model.block import PADDING
from rokade.game.model.records import RESULTS
from rokade.notation.languages import LANGUAGE_CODES

RESULT_TEXTS = {code: text for text, code in RESULTS.items()}
VALIDITIES = {Validity.VALID: True, Validity.INVALID: False, Validity.UNCHECKED: None}


def played_moves(batch: Batch, index: Count) -> list[int]:
    records: RecordsPtr = batches.records_in(batch)
    record: GameRecordPtr = game_records.record_at(records, index)
    cursor: Cursor = cursors.main_line(records, record)
    moves = []
    while cursors.next_move(address(cursor)):
        moves.append(cursor.token.move)
    return moves


def start_position(batch: Batch, index: Count) -> Snapshot | None:
    records: RecordsPtr = batches.records_in(batch)
    if not game_records.record_at(records, index).outcome.has_position:
        return None
    position = declare(Position)
    starts.set_up(address(position), records, game_records.record_at(records, index))
    start: Snapshot = snapshots.snapshot_of(address(position))
    return start


def verdicts(batch: Batch) -> list[tuple[bool | None, str]]:
    """Whether each game is valid, and its language."""
    records: RecordsPtr = batches.records_in(batch)
    return [
        (
            VALIDITIES[game_records.record_at(records, index).outcome.validity],
            LANGUAGE_CODES[game_records.record_at(records, index).outcome.language],
        )
        for index in range(game_records.game_count(records))
    ]


def fields_of(batch: Batch) -> list[dict[str, Any]]:
    """For each game that is wanted."""
    records: RecordsPtr = batches.records_in(batch)
    location: Location = game_text.block_start(records)
    source = batch.block.source
    games = []
    index: Count
    for index in range(game_records.game_count(records)):
        record: GameRecordPtr = game_records.record_at(records, index)
        if record.verdict != Verdict.WANTED:
            continue
        outcome: OutcomePtr = address(record.outcome)
        game_text.move_to(records, address(location), record.start)
        san: list[str | None] = [None] * outcome.plies
        uci: list[str | None] = [None] * outcome.plies
        ply: Count = 0
        cursor: Cursor = cursors.main_line(records, record)
        while cursors.next_move(address(cursor)):
            san[ply] = san_writer.san_name(cursor.token.move)
            uci[ply] = san_writer.uci_name(cursor.token.move)
            ply += 1
        games.append(
            {
                "source": source,
                "game": records.first_game + index,
                "line": location.line,
                "valid": VALIDITIES[outcome.validity],
                "language": LANGUAGE_CODES[outcome.language],
                "plies": outcome.plies,
                "final_fen": fens.fen_of(address(outcome.position))
                if outcome.has_position
                else None,
                "result": RESULT_TEXTS[outcome.result],
                "ending": NAMES.get(outcome.ending),
                "draw_reason": NAMES.get(outcome.draw_reason),
                "tags": game_text.tags_of(records, record),
                "san": san,
                "uci": uci,
            }
        )
    return games


class Node(NamedTuple):
    """A token as replay left it."""

    kind: str  # move, comment, nag, variation, or unplayed for the rest of a line after a fault
    start: int
    end: int
    value: Any  # the move, the text, the number, the nodes of the variation, or an `Unplayed`


@cython.cfunc
def nodes_in(records: RecordsPtr, record: GameRecordPtr, cursor: Cursor, end: Place) -> Object:
    nodes = []
    while not cursors.stands_before_fault(cursor) and cursors.next_token(address(cursor)):
        token: TokenPtr = cursor.token
        if token.kind == TokenKind.COMMENT:
            comment = game_text.text_of(game_records.span_of(records, token.start, token.end))
            nodes.append(Node("comment", token.start, token.end, comment))
        elif token.kind == TokenKind.MOVE:
            nodes.append(Node("move", token.start, token.end, token.move))
        elif token.kind == TokenKind.NAG:
            nodes.append(Node("nag", token.start, token.end, token.number))
        elif token.kind == TokenKind.OPEN:
            inner: Cursor = cursors.variation_at(address(cursor))
            variation = (
                nodes_in(records, record, inner, inner.end.start)
                if cursors.begins_with_move(inner)
                else [unplayed_node(records, record, inner, inner.end.start)]
            )
            nodes.append(Node("variation", token.start, inner.end.end, variation))
    if cursor.following < cursor.end:
        nodes.append(unplayed_node(records, record, cursor, end))
    return nodes


@cython.cfunc
def unplayed_node(records: RecordsPtr, record: GameRecordPtr, cursor: Cursor, end: Place) -> Object:
    start: Place = cursor.following.start if cursor.following < cursor.end else end
    return Node("unplayed", start, end, unplayed_tokens.unplayed_from(records, record, cursor, end))


def nodes_of(batch: Batch, index: Count) -> list[Node]:
    """The main line."""
    records: RecordsPtr = batches.records_in(batch)
    record: GameRecordPtr = game_records.record_at(records, index)
    cursor: Cursor = cursors.main_line(records, record)
    nodes = list(nodes_in(records, record, cursor, record.moves_end))
    is_cut_short: Flag = not record.outcome.complete and not is_copied_whole(batch, index)
    if is_cut_short and not (nodes and nodes[-1].kind == "unplayed"):
        cursor.following = cursor.end
        nodes.append(unplayed_node(records, record, cursor, record.moves_end))
    return nodes


def tags_in(batch: Batch, index: Count) -> dict[str, str]:
    records: RecordsPtr = batches.records_in(batch)
    return dict(game_text.tags_of(records, game_records.record_at(records, index)))


def is_wanted(batch: Batch, index: Count) -> bool:
    return bool(game_records.record_at(batches.records_in(batch), index).verdict == Verdict.WANTED)


def wanted_games(batch: Batch) -> list[int]:
    records: RecordsPtr = batches.records_in(batch)
    index: Count
    games = []
    for index in range(game_records.game_count(records)):
        if game_records.record_at(records, index).verdict == Verdict.WANTED:
            games.append(index)
    return games


def is_copied_whole(batch: Batch, index: Count) -> bool:
    """Its moves were not read: it is past a limit, or in another variant."""
    record: GameRecordPtr = game_records.record_at(batches.records_in(batch), index)
    return bool(record.refusal or record.outcome.validity == Validity.UNCHECKED)


def stats_of(batch: Batch, index: Count) -> list[tuple[int | None, ...]]:
    """The clock, centipawns and moves to mate after each move of the main line."""
    records: RecordsPtr = batches.records_in(batch)
    record: GameRecordPtr = game_records.record_at(records, index)
    storage: Buffer = Buffer(NULL, 0, 0)
    plies: MoveStatsPtr = move_times.read_stats(records, record, address(storage))
    found = [as_values(plies[ply]) for ply in range(record.outcome.plies)]
    buffer.release(address(storage))
    return found


def stats_in(comments: Iterable[str], mover: Count) -> tuple[int | None, ...]:
    """Likewise, from the comments after one move."""
    found: MoveStats = clocks_and_evals.no_stats()
    for comment in comments:
        text: bytes = b" " + comment.encode(errors="replace") + PADDING
        span: Span = Span(cast(Text, text) + 1, len(text) - 1 - len(PADDING))
        clocks_and_evals.read_comment(span, address(found), mover)
    return tuple(as_values(found))


@cython.cfunc
def as_values(found: MoveStats) -> Object:
    values = [found.clock_ms, found.eval_cp, found.eval_mate]
    return tuple([None if value == ABSENT else value for value in values])
