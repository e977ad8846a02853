"""Applies a condition on tags to a batch, and asks it only once about each value."""

import cython
from cython import NULL, cast, declare
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag, Object, Size, Text
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game.headers import tags as game_tags
from cython.cimports.rokade.game.model import (
    batch as batches,
    records as game_records,
    text as game_text,
)
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.scores import ScorePtr, Verdict
from cython.cimports.rokade.game.model.tag_names import TagPtr

from rokade.game.model.batch import Batch
from rokade.selection.tag_tests import Condition

MOST_ANSWERS = declare(Size, 1 << 15)
LONGEST_KEPT = declare(Size, 128)


@cython.cfunc
@cython.nogil
def tag_named(records: RecordsPtr, score: ScorePtr, name: Span) -> TagPtr:
    index: Count
    for index in range(score.tag_count):
        tag: TagPtr = game_records.tag_at(records, score, index)
        if game_tags.same_name(name, game_text.tag_name(records, tag)):
            return tag
    return NULL


@cython.final
@cython.cclass
class TagFilter:
    names: list[bytes]
    test: Object
    answers: dict[bytes | None, bool]

    def __init__(self, condition: Condition) -> None:
        self.names = [name.encode() for name in condition.tags]
        self.test = condition.passes
        self.answers = {}

    @cython.cfunc
    def passes(self, records: RecordsPtr, tag: TagPtr) -> Object:
        value: Span = (
            game_records.span_of(records, tag.value, tag.value_end) if tag else Span(NULL, 0)
        )
        key = bytescan.bytes_of(value) if tag else None
        answer = self.answers.get(key)
        if answer is None:
            answer = self.test(game_text.tag_text(value) if tag else None)
            if len(self.answers) == MOST_ANSWERS:
                self.answers.clear()
            if value.size <= LONGEST_KEPT:
                self.answers[key] = answer
        return answer

    def apply(self, batch: Batch) -> None:
        records: RecordsPtr = batches.records_in(batch)
        index: Count
        for index in range(game_records.score_count(records)):
            score: ScorePtr = game_records.score_at(records, index)
            is_open: Flag = score.verdict == Verdict.WANTED
            for name in self.names:
                is_open = is_open and not self.passes(
                    records, tag_named(records, score, Span(cast(Text, name), len(name)))
                )
            if is_open:
                score.verdict = Verdict.FILTERED_BY_TAGS
