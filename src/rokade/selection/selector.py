"""Applies a `Selection`: by tags before replay, and by the board after it."""

import cython
from cython import address
from cython.cimports.rokade.buffer import Count, Flag, Object
from cython.cimports.rokade.engine import hashing
from cython.cimports.rokade.engine.bitboards import bit
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.game import (
    batch as batches,
    dates,
    records as game_records,
    tags as game_tags,
    text as game_text,
    time_controls,
)
from cython.cimports.rokade.game.dates import Date
from cython.cimports.rokade.game.outcomes import OutcomePtr, Validity
from cython.cimports.rokade.game.records import RecordsPtr
from cython.cimports.rokade.game.scores import ScorePtr, Verdict
from cython.cimports.rokade.game.tag_names import KnownTag
from cython.cimports.rokade.replay import result as results
from cython.cimports.rokade.selection.selector import Criteria, CriteriaPtr

from rokade.engine.endings import ENDINGS
from rokade.game.batch import Batch
from rokade.game.records import RESULTS
from rokade.game.time_controls import SPEEDS
from rokade.selection.selection import Selection, choices


@cython.cfunc
@cython.nogil
def has_ratings(criteria: CriteriaPtr, records: RecordsPtr, score: ScorePtr) -> Flag:
    white: Count = game_tags.read_rating(game_records.tag_value(records, score, KnownTag.WHITE_ELO))
    black: Count = game_tags.read_rating(game_records.tag_value(records, score, KnownTag.BLACK_ELO))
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
def passes_by_tags(criteria: CriteriaPtr, records: RecordsPtr, score: ScorePtr, lot: Key) -> Flag:
    if criteria.sample < 1 and hashing.mix(lot) >> 11 >= criteria.sample * bit(53):
        return False
    if max(criteria.min_elo, criteria.max_elo) >= 0 and not has_ratings(criteria, records, score):
        return False
    if (criteria.since or criteria.until) and not is_in_period(
        criteria, dates.date_of(records, score)
    ):
        return False
    if (
        criteria.results
        and results.stated_result(score)
        and not criteria.results & bit(results.stated_result(score))
    ):
        return False
    return (
        not criteria.speeds
        or criteria.speeds & bit(time_controls.time_control_of(records, score).speed) != 0
    )


@cython.cfunc
@cython.nogil
def passes_by_board(criteria: CriteriaPtr, outcome: OutcomePtr) -> Flag:
    return (
        outcome.plies >= criteria.min_plies
        and (not criteria.results or criteria.results & bit(outcome.result))
        and (not criteria.endings or criteria.endings & bit(outcome.ending))
        and (outcome.reached_position or not criteria.needs_position)
    )


def surnames(name: str) -> set[str]:
    """The ways in which a player may be asked for: "Euwe, Max" as that, "Max Euwe" or "Euwe"."""
    name = " ".join(name.casefold().split())
    surname, comma, given = name.partition(",")
    if comma:
        return {name, surname.strip(), f"{given.strip()} {surname.strip()}"}
    return {name, name.partition(" ")[2], name.rpartition(" ")[2]} - {""}


@cython.final
@cython.cclass
class Selector:
    criteria: Criteria
    players: Object
    tags: Object

    def __init__(self, selection: Selection, skip_invalid: bool = False) -> None:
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
            selection.position is not None,
            selection.sample,
            hashing.mix(selection.seed % 2**64),
            skip_invalid,
        )
        self.players = {" ".join(name.casefold().split()) for name in choices(selection.player)}
        self.tags = {name.lower(): choices(values) for name, values in selection.tag.items()}

    def before_replay(self, batch: Batch) -> None:
        records: RecordsPtr = batches.records_in(batch)
        origin: Key = batch.block.origin.file + (batch.block.origin.member << 32)
        lots: Key = hashing.mix(self.criteria.seed + origin) + records.first_game
        index: Count
        with cython.nogil:
            for index in range(game_records.score_count(records)):
                if not passes_by_tags(
                    address(self.criteria),
                    records,
                    game_records.score_at(records, index),
                    lots + index,
                ):
                    game_records.score_at(records, index).verdict = Verdict.FILTERED_BY_TAGS
        for index in range(game_records.score_count(records) if self.players or self.tags else 0):
            score: ScorePtr = game_records.score_at(records, index)
            if score.verdict == Verdict.WANTED and not self.matches_text(records, score):
                score.verdict = Verdict.FILTERED_BY_TAGS

    @cython.cfunc
    def matches_text(self, records: RecordsPtr, score: ScorePtr) -> Object:
        if self.players:
            white = game_text.tag_text(
                records, score, game_records.tag_value(records, score, KnownTag.WHITE)
            )
            black = game_text.tag_text(
                records, score, game_records.tag_value(records, score, KnownTag.BLACK)
            )
            if not self.players & (surnames(white) | surnames(black)):
                return False
        tags = (
            {name.lower(): value for name, value in game_text.tags_of(records, score).items()}
            if self.tags
            else {}
        )
        return not [name for name, values in self.tags.items() if tags.get(name) not in values]

    def after_replay(self, batch: Batch) -> None:
        records: RecordsPtr = batches.records_in(batch)
        index: Count
        for index in range(game_records.score_count(records)):
            score: ScorePtr = game_records.score_at(records, index)
            if score.verdict != Verdict.WANTED:
                continue
            if not passes_by_board(address(self.criteria), address(score.outcome)):
                score.verdict = Verdict.FILTERED_BY_BOARD
            elif self.criteria.skips_invalid and score.outcome.validity == Validity.INVALID:
                score.verdict = Verdict.SKIPPED_AS_INVALID
