"""Applies a `Selection`: by tags before replay, and by the board after it."""

import cython
from cython.cimports.rokade.buffer import Count, Flag, Object
from cython.cimports.rokade.engine.bitboards import bit
from cython.cimports.rokade.engine.hashing import Key, mix
from cython.cimports.rokade.game.batch import records_in
from cython.cimports.rokade.game.dates import Date, date_of, days_in_month
from cython.cimports.rokade.game.outcomes import INVALID, OutcomePtr
from cython.cimports.rokade.game.records import RecordsPtr, score_at, score_count, tag_value
from cython.cimports.rokade.game.scores import (
    FILTERED_BY_BOARD,
    FILTERED_BY_TAGS,
    SKIPPED_AS_INVALID,
    WANTED,
    ScorePtr,
)
from cython.cimports.rokade.game.tag_names import BLACK_ELO_TAG, BLACK_TAG, WHITE_ELO_TAG, WHITE_TAG
from cython.cimports.rokade.game.tags import read_rating
from cython.cimports.rokade.game.text import tag_text, tags_of
from cython.cimports.rokade.game.time_controls import time_control_of
from cython.cimports.rokade.replay.result import stated_result
from cython.cimports.rokade.selection.selector import Criteria, CriteriaPtr

from rokade.engine.endings import ENDINGS
from rokade.game.batch import Batch
from rokade.game.records import RESULTS
from rokade.game.time_controls import SPEEDS
from rokade.selection.selection import Selection, choices


@cython.cfunc
@cython.nogil
def has_ratings(criteria: CriteriaPtr, records: RecordsPtr, score: ScorePtr) -> Flag:
    white: Count = read_rating(tag_value(records, score, WHITE_ELO_TAG))
    black: Count = read_rating(tag_value(records, score, BLACK_ELO_TAG))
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
        + (date.day or days_in_month(date.year, date.month or 12))
    )
    return date.year and earliest >= criteria.since and not 0 < criteria.until < latest


@cython.cfunc
@cython.nogil
def passes_by_tags(criteria: CriteriaPtr, records: RecordsPtr, score: ScorePtr, lot: Key) -> Flag:
    if criteria.sample < 1 and mix(lot) >> 11 >= criteria.sample * bit(53):
        return False
    if max(criteria.min_elo, criteria.max_elo) >= 0 and not has_ratings(criteria, records, score):
        return False
    if (criteria.since or criteria.until) and not is_in_period(criteria, date_of(records, score)):
        return False
    if (
        criteria.results
        and stated_result(score)
        and not criteria.results & bit(stated_result(score))
    ):
        return False
    return not criteria.speeds or criteria.speeds & bit(time_control_of(records, score).speed) != 0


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
            mix(selection.seed % 2**64),
            skip_invalid,
        )
        self.players = {" ".join(name.casefold().split()) for name in choices(selection.player)}
        self.tags = {name.lower(): choices(values) for name, values in selection.tag.items()}

    def before_replay(self, batch: Batch) -> None:
        records: RecordsPtr = records_in(batch)
        origin: Key = batch.block.origin.file + (batch.block.origin.member << 32)
        lots: Key = mix(self.criteria.seed + origin) + records.first_game
        index: Count
        with cython.nogil:
            for index in range(score_count(records)):
                if not passes_by_tags(
                    cython.address(self.criteria), records, score_at(records, index), lots + index
                ):
                    score_at(records, index).verdict = FILTERED_BY_TAGS
        for index in range(score_count(records) if self.players or self.tags else 0):
            score: ScorePtr = score_at(records, index)
            if score.verdict == WANTED and not self.matches_text(records, score):
                score.verdict = FILTERED_BY_TAGS

    @cython.cfunc
    def matches_text(self, records: RecordsPtr, score: ScorePtr) -> Object:
        if self.players:
            white = tag_text(records, score, tag_value(records, score, WHITE_TAG))
            black = tag_text(records, score, tag_value(records, score, BLACK_TAG))
            if not self.players & (surnames(white) | surnames(black)):
                return False
        tags = (
            {name.lower(): value for name, value in tags_of(records, score).items()}
            if self.tags
            else {}
        )
        return not [name for name, values in self.tags.items() if tags.get(name) not in values]

    def after_replay(self, batch: Batch) -> None:
        records: RecordsPtr = records_in(batch)
        index: Count
        for index in range(score_count(records)):
            score: ScorePtr = score_at(records, index)
            if score.verdict != WANTED:
                continue
            if not passes_by_board(cython.address(self.criteria), cython.address(score.outcome)):
                score.verdict = FILTERED_BY_BOARD
            elif self.criteria.skips_invalid and score.outcome.validity == INVALID:
                score.verdict = SKIPPED_AS_INVALID
