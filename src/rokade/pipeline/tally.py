"""Counts what became of the games of a batch."""

from cython import cast, declare, sizeof
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Count
from cython.cimports.rokade.engine.endings import ENDING_COUNT, Ending
from cython.cimports.rokade.game.model import (
    batch as batches,
    findings,
    games,
    records as game_records,
)
from cython.cimports.rokade.game.model.findings import CAUSE_COUNT, Cause
from cython.cimports.rokade.game.model.games import VERDICT_COUNT, GameRecordPtr, Verdict
from cython.cimports.rokade.game.model.outcomes import VALIDITY_COUNT, Validity
from cython.cimports.rokade.game.model.records import RecordsPtr

from rokade.engine.endings import NAMES
from rokade.game.model.batch import Batch
from rokade.game.model.findings import CAUSES

VERDICTS = {
    Verdict.WANTED: "written",
    Verdict.FILTERED_BY_TAGS: "filtered",
    Verdict.FILTERED_BY_BOARD: "filtered",
    Verdict.DUPLICATE: "duplicates",
    Verdict.SKIPPED_AS_INVALID: "skipped",
}
VALIDITIES = {
    Validity.VALID: "valid",
    Validity.INVALID: "invalid",
    Validity.UNCHECKED: "unsupported",
}


def tally(batch: Batch) -> list[tuple[str, str, int]]:
    """Rows of a field of `Summary`, a key within that field or "", and a count."""
    records: RecordsPtr = batches.records_in(batch)
    verdicts = declare(Count[VERDICT_COUNT])
    validities = declare(Count[VALIDITY_COUNT])
    endings = declare(Count[ENDING_COUNT])
    causes = declare(Count[CAUSE_COUNT])
    memset(verdicts, 0, sizeof(verdicts))
    memset(validities, 0, sizeof(validities))
    memset(endings, 0, sizeof(endings))
    memset(causes, 0, sizeof(causes))
    plies: int64_t = 0
    index: Count
    for index in range(game_records.game_count(records)):
        record: GameRecordPtr = game_records.record_at(records, index)
        verdicts[record.verdict] += 1
        if not games.is_reported(record):
            continue
        validities[cast(Count, record.outcome.validity)] += 1
        endings[cast(Count, record.outcome.ending)] += 1
        plies += record.outcome.plies
        finding: Count
        for finding in range(record.finding_count):
            causes[cast(Count, game_records.finding_at(records, record, finding).cause)] += 1
    rows = [
        (
            "games",
            "",
            game_records.game_count(records) - verdicts[cast(Count, Verdict.UNCOUNTED)],
        ),
        ("plies", "", plies),
    ]
    rows += [
        (VERDICTS[index], "", verdicts[index])
        for index in range(Verdict.UNCOUNTED)
        if verdicts[index]
    ]
    rows += [
        (VALIDITIES[index], "", validities[index])
        for index in range(VALIDITY_COUNT)
        if validities[index]
    ]
    rows += [
        ("endings", NAMES[index], endings[index])
        for index in range(Ending.NO_ENDING + 1, ENDING_COUNT)
        if endings[index]
    ]
    for index in range(CAUSE_COUNT):
        if causes[index]:
            rows.append(
                (
                    "errors" if findings.is_error(cast(Cause, index)) else "warnings",
                    CAUSES[index][0],
                    causes[index],
                )
            )
    return rows
