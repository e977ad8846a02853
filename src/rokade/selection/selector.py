"""Applies a `Selection`: by tags before replay, and by the board after it."""

import cython
from cython import NULL, address, declare
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, Count, Flag, Object
from cython.cimports.rokade.engine import hashing, material, move_bits, position as positions
from cython.cimports.rokade.engine.bitboards import bit, count_squares
from cython.cimports.rokade.engine.boards import Position
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.engine.material import Census
from cython.cimports.rokade.engine.move_bits import Move
from cython.cimports.rokade.engine.piece_types import PAWN
from cython.cimports.rokade.game import move_times
from cython.cimports.rokade.game.clocks_and_evals import ABSENT, MoveStatsPtr
from cython.cimports.rokade.game.headers import (
    dates,
    start as starts,
    tags as game_tags,
    time_controls,
)
from cython.cimports.rokade.game.headers.dates import Date
from cython.cimports.rokade.game.headers.tags import CHESS960, OTHER_VARIANT
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    records as game_records,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.games import GameRecordPtr, Verdict
from cython.cimports.rokade.game.model.outcomes import OutcomePtr, Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag
from cython.cimports.rokade.game.model.tokens import TokenKind
from cython.cimports.rokade.replay import result as results
from cython.cimports.rokade.selection.selector import (
    CHESS960_BIT,
    Annotation,
    Criteria,
    CriteriaPtr,
)

from rokade.engine.endings import ENDINGS
from rokade.engine.variants.names import VARIANT_NAMES
from rokade.game.headers.time_controls import SPEEDS
from rokade.game.model.batch import Batch
from rokade.game.model.records import RESULTS
from rokade.selection.selection import ANNOTATIONS, Selection, choices
from rokade.selection.tag_filter import TagFilter
from rokade.selection.tag_tests import is_wanted_eco


@cython.cfunc
@cython.nogil
def has_ratings(criteria: CriteriaPtr, records: RecordsPtr, record: GameRecordPtr) -> Flag:
    white: Count = game_tags.read_rating(
        game_records.tag_value(records, record, KnownTag.WHITE_ELO)
    )
    black: Count = game_tags.read_rating(
        game_records.tag_value(records, record, KnownTag.BLACK_ELO)
    )
    return min(white, black) >= max(criteria.min_elo, 0) and not 0 <= criteria.max_elo < max(
        white, black
    )


@cython.cfunc
@cython.nogil
def is_in_period(criteria: CriteriaPtr, date: Date) -> Flag:
    """All the days that a partial date may stand for have to be."""
    earliest: Count = 10_000 * date.year + 100 * (date.month or 1) + (date.day or 1)
    latest: Count = (
        10_000 * date.year
        + 100 * (date.month or 12)
        + (date.day or dates.days_in_month(date.year, date.month or 12))
    )
    return date.year and earliest >= criteria.since and not 0 < criteria.until < latest


@cython.cfunc
@cython.nogil
def may_be_variant(criteria: CriteriaPtr, records: RecordsPtr, record: GameRecordPtr) -> Flag:
    """Only its FEN may show that a game is Chess960."""
    named: Count = game_tags.read_variant(game_records.tag_value(records, record, KnownTag.VARIANT))
    if named in (0, CHESS960):
        return criteria.variants & (bit(0) | bit(CHESS960_BIT)) != 0
    return named != OTHER_VARIANT and criteria.variants & bit(named) != 0


@cython.cfunc
@cython.nogil
def passes_by_tags(
    criteria: CriteriaPtr, records: RecordsPtr, record: GameRecordPtr, lot: Key
) -> Flag:
    if criteria.sample < 1 and hashing.mix(lot) >> 11 >= criteria.sample * bit(53):
        return False
    if criteria.variants and not may_be_variant(criteria, records, record):
        return False
    if max(criteria.min_elo, criteria.max_elo) >= 0 and not has_ratings(criteria, records, record):
        return False
    if (criteria.since or criteria.until) and not is_in_period(
        criteria, dates.date_of(records, record)
    ):
        return False
    if (
        criteria.results
        and results.stated_result(record)
        and not criteria.results & bit(results.stated_result(record))
    ):
        return False
    return (
        not criteria.speeds
        or criteria.speeds & bit(time_controls.time_control_of(records, record).speed) != 0
    )


@cython.cfunc
@cython.nogil
def passes_by_board(criteria: CriteriaPtr, outcome: OutcomePtr) -> Flag:
    variant: Count = outcome.position.variant or CHESS960_BIT * outcome.position.chess960
    return (
        outcome.plies >= criteria.min_plies
        and (not criteria.variants or (outcome.has_position and criteria.variants >> variant & 1))
        and (not criteria.results or criteria.results & bit(outcome.result))
        and (not criteria.endings or criteria.endings & bit(outcome.ending))
    )


@cython.cfunc
@cython.nogil
def annotations_of(records: RecordsPtr, record: GameRecordPtr) -> Count:
    found: Count = 0
    storage: Buffer = Buffer(NULL, 0, 0)
    plies: MoveStatsPtr = move_times.read_stats(records, record, address(storage))
    ply: Count
    for ply in range(record.outcome.plies):
        found |= Annotation.CLOCKS * (plies[ply].clock_ms != ABSENT)
        found |= Annotation.EVALS * (max(plies[ply].eval_cp, plies[ply].eval_mate) != ABSENT)
    buffer.release(address(storage))
    cursor: Cursor = cursors.main_line(records, record)
    while not cursors.stands_before_fault(cursor) and cursors.next_token(address(cursor)):
        found |= Annotation.COMMENTS * (cursor.token.kind == TokenKind.COMMENT)
        found |= Annotation.VARIATIONS * (cursor.token.kind == TokenKind.OPEN)
    return found


@cython.cfunc
@cython.nogil
def reaches_material(records: RecordsPtr, record: GameRecordPtr, wanted: Census) -> Flag:
    """With either colour as the first side."""
    start = declare(Position)
    if not record.outcome.has_position:
        return False
    starts.set_up(address(start), records, record)
    census: Census = material.census_of(address(start))
    mover: Count = start.turn
    cursor: Cursor = cursors.main_line(records, record)
    while wanted not in (census, census << 32 | census >> 32):
        move: Move = cursors.next_move(address(cursor))
        if not move:
            return False
        if start.variant:  # captures and drops change more there
            positions.play(address(start), move)
            is_countable: Flag = count_squares(start.pieces[PAWN] & start.colors[0]) < 16
            census = material.census_of(address(start)) if is_countable else 1
            continue
        if move_bits.captured_by(move):
            census -= material.one(mover ^ 1, move_bits.captured_by(move))
        if move_bits.promotion_of(move):
            census += material.one(mover, move_bits.promotion_of(move)) - material.one(mover, PAWN)
        mover ^= 1
    return True


@cython.final
@cython.cclass
class Selector:
    """For one thread."""

    criteria: Criteria
    tag_filters: Object
    result_filters: Object
    eco_ranges: Object
    searches: Object
    materials: Object
    looks_at_moves: Flag
    takes_all: Flag

    def __init__(
        self, selection: Selection, skip_invalid: bool = False, language: str | None = None
    ) -> None:
        self.searches = selection.searches(language)
        since, until = selection.days()
        self.criteria = Criteria(
            -1 if selection.min_elo is None else selection.min_elo,
            -1 if selection.max_elo is None else selection.max_elo,
            since,
            until,
            sum({bit(RESULTS[result]) for result in choices(selection.result)}),
            sum({bit(SPEEDS[speed]) for speed in choices(selection.speed)}),
            sum({bit(ENDINGS[ending]) for ending in choices(selection.ending)}),
            selection.min_plies,
            selection.sample,
            hashing.mix(selection.seed % 2**64),
            skip_invalid,
            selection.shard[0] if selection.shard else 0,
            selection.shard[1] if selection.shard else 1,
            sum(
                {
                    1 << (CHESS960_BIT if name == "Chess960" else VARIANT_NAMES.index(name))
                    for name in selection.variants()
                }
            ),
            sum({1 << ANNOTATIONS.index(name) for name in choices(selection.has)}),
        )
        self.tag_filters = [TagFilter(test) for test in selection.tag_conditions()]
        self.result_filters = [
            TagFilter(test) for test in selection.tag_conditions() if "result" in test.tags
        ]
        self.eco_ranges = selection.eco_ranges()
        self.materials = [
            sum(
                [
                    material.one(side, " PNBRQ".index(letter))
                    for side in range(2)
                    for letter in sides[side]
                ]
            )
            for sides in selection.materials()
        ]
        self.takes_all = selection == Selection() and not skip_invalid
        self.looks_at_moves = bool(selection.has or selection.eco or selection.material)

    def before_replay(self, batch: Batch) -> None:
        if self.takes_all:
            return
        records: RecordsPtr = batches.records_in(batch)
        origin: Key = batch.block.origin.file + (batch.block.origin.member << 32)
        turn: Key = records.first_game - 1 + batch.block.origin.file + batch.block.origin.member
        lots: Key = hashing.mix(self.criteria.seed + origin) + records.first_game
        index: Count
        with cython.nogil:
            for index in range(game_records.game_count(records)):
                is_ours: Flag = (
                    self.criteria.shards == 1
                    or (turn + index) % self.criteria.shards == self.criteria.shard
                )
                if not is_ours or not passes_by_tags(
                    address(self.criteria),
                    records,
                    game_records.record_at(records, index),
                    lots + index,
                ):
                    game_records.record_at(records, index).verdict = Verdict.FILTERED_BY_TAGS
        for tag_filter in self.tag_filters:
            tag_filter.apply(batch)

    @cython.cfunc
    def passes_by_moves(self, records: RecordsPtr, record: GameRecordPtr) -> Object:
        wanted: Count = self.criteria.annotations
        if wanted and wanted & ~annotations_of(records, record):
            return False
        if self.eco_ranges and game_tags.is_unknown(
            game_records.tag_value(records, record, KnownTag.ECO)
        ):
            eco: bytes = record.outcome.opening.eco if record.outcome.opening else b""
            if not is_wanted_eco(self.eco_ranges, eco.decode()):
                return False
        for census in self.materials:
            if reaches_material(records, record, census):
                return True
        return not self.materials

    def after_replay(self, batch: Batch) -> None:
        if self.takes_all:
            return
        for test in self.result_filters + self.searches:
            test.apply(batch)
        records: RecordsPtr = batches.records_in(batch)
        index: Count
        for index in range(game_records.game_count(records)):
            record: GameRecordPtr = game_records.record_at(records, index)
            if record.verdict != Verdict.WANTED:
                continue
            if not passes_by_board(address(self.criteria), address(record.outcome)) or (
                self.looks_at_moves and not self.passes_by_moves(records, record)
            ):
                record.verdict = Verdict.FILTERED_BY_BOARD
            elif self.criteria.skips_invalid and record.outcome.validity == Validity.INVALID:
                record.verdict = Verdict.SKIPPED_AS_INVALID
