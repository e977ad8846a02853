"""Counts what became of the games of a batch."""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Count
from cython.cimports.rokade.engine.endings import ENDING_COUNT, NO_ENDING
from cython.cimports.rokade.game.batch import records_in
from cython.cimports.rokade.game.findings import CAUSE_COUNT, is_error
from cython.cimports.rokade.game.outcomes import INVALID, UNCHECKED, VALID, VALIDITY_COUNT
from cython.cimports.rokade.game.records import RecordsPtr, finding_at, score_at, score_count
from cython.cimports.rokade.game.scores import (
    DUPLICATE,
    FILTERED_BY_BOARD,
    FILTERED_BY_TAGS,
    PAST_THE_LIMIT,
    SKIPPED_AS_INVALID,
    VERDICT_COUNT,
    WANTED,
    ScorePtr,
    is_reported,
)

from rokade.engine.endings import NAMES
from rokade.game.batch import Batch
from rokade.game.findings import CAUSES

VERDICTS = {
    WANTED: "written",
    FILTERED_BY_TAGS: "filtered",
    FILTERED_BY_BOARD: "filtered",
    DUPLICATE: "duplicates",
    SKIPPED_AS_INVALID: "skipped",
}
VALIDITIES = {VALID: "valid", INVALID: "invalid", UNCHECKED: "unsupported"}


def tally(batch: Batch) -> list[tuple[str, str, int]]:
    """Rows of a field of `Summary`, a key within that field or "", and a count."""
    records: RecordsPtr = records_in(batch)
    verdicts = cython.declare(Count[VERDICT_COUNT])
    validities = cython.declare(Count[VALIDITY_COUNT])
    endings = cython.declare(Count[ENDING_COUNT])
    causes = cython.declare(Count[CAUSE_COUNT])
    memset(verdicts, 0, cython.sizeof(verdicts))
    memset(validities, 0, cython.sizeof(validities))
    memset(endings, 0, cython.sizeof(endings))
    memset(causes, 0, cython.sizeof(causes))
    plies: int64_t = 0
    index: Count
    for index in range(score_count(records)):
        score: ScorePtr = score_at(records, index)
        verdicts[score.verdict] += 1
        if not is_reported(score):
            continue
        validities[score.outcome.validity] += 1
        endings[score.outcome.ending] += 1
        plies += score.outcome.plies
        finding: Count
        for finding in range(score.finding_count):
            causes[finding_at(records, score, finding).cause] += 1
    rows = [("games", "", score_count(records) - verdicts[PAST_THE_LIMIT]), ("plies", "", plies)]
    rows += [
        (VERDICTS[index], "", verdicts[index]) for index in range(PAST_THE_LIMIT) if verdicts[index]
    ]
    rows += [
        (VALIDITIES[index], "", validities[index])
        for index in range(VALIDITY_COUNT)
        if validities[index]
    ]
    rows += [
        ("endings", NAMES[index], endings[index])
        for index in range(NO_ENDING + 1, ENDING_COUNT)
        if endings[index]
    ]
    for index in range(CAUSE_COUNT):
        if causes[index]:
            rows.append(
                ("errors" if is_error(index) else "warnings", CAUSES[index][0], causes[index])
            )
    return rows
