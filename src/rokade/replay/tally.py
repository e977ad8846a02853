"""Counts what became of the games of a batch."""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade.engine.types import Count
from cython.cimports.rokade.reading.findings import is_error
from cython.cimports.rokade.reading.records import (
    DUPLICATE,
    FILTERED_BY_BOARD,
    FILTERED_BY_TAGS,
    INVALID,
    PAST_THE_LIMIT,
    SKIPPED_AS_INVALID,
    UNCHECKED,
    VALID,
    WANTED,
    RecordsPtr,
    ScorePtr,
    fault_at,
    is_reported,
    score_at,
    score_count,
)
from cython.cimports.rokade.reading.scanner import records_in

from rokade.engine.endings import NAMES
from rokade.reading.findings import FINDINGS
from rokade.reading.scanner import Batch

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
    verdicts = cython.declare(Count[8], [0] * 8)
    validities = cython.declare(Count[3], [0] * 3)
    endings = cython.declare(Count[8], [0] * 8)
    findings = cython.declare(Count[64], [0] * 64)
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
        fault: Count
        for fault in range(score.fault_count):
            findings[fault_at(records, score, fault).finding] += 1
    rows = [("games", "", score_count(records) - verdicts[PAST_THE_LIMIT]), ("plies", "", plies)]
    rows += [
        (VERDICTS[index], "", verdicts[index]) for index in range(PAST_THE_LIMIT) if verdicts[index]
    ]
    rows += [(VALIDITIES[index], "", validities[index]) for index in range(3) if validities[index]]
    rows += [("endings", NAMES[index], endings[index]) for index in range(1, 8) if endings[index]]
    for index in range(64):
        if findings[index]:
            rows.append(
                ("errors" if is_error(index) else "warnings", FINDINGS[index][0], findings[index])
            )
    return rows
