"""Applies a condition on tags to a batch. Most values are judged without asking the condition."""

import string

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Buffer, Count, Flag, Object, Size, Text
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine import hashing
from cython.cimports.rokade.game.headers import dates, tags as game_tags
from cython.cimports.rokade.game.model import (
    batch as batches,
    games,
    records as game_records,
    text as game_text,
)
from cython.cimports.rokade.game.model.games import GameRecordPtr, Verdict
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag, TagPtr
from cython.cimports.rokade.selection.tag_filter import (
    ANSWER_BITS,
    LONGEST_KEPT,
    Answer,
    AnswerPtr,
    Characters,
    CharactersPtr,
)

from rokade.game.model.batch import Batch
from rokade.game.model.block import PADDING
from rokade.game.model.records import RESULTS
from rokade.selection.tag_tests import Condition

CHARACTERS = declare(Characters[256])


def fill_characters() -> None:
    for place, character in enumerate(string.ascii_lowercase + string.digits):
        CHARACTERS[ord(character)] = CHARACTERS[ord(character.upper())] = 1 << place
    for byte in range(128, 256):
        CHARACTERS[byte] = 2**64 - 1  # it may stand for any letter


fill_characters()


@cython.cfunc
@cython.inline
@cython.nogil
def characters_in(text: Span) -> Characters:
    found: Characters = 0
    index: Size
    for index in range(text.size):
        found |= CHARACTERS[text.text[index]]
    return found


@cython.final
@cython.cclass
class TagFilter:
    """For one thread."""

    names: Object
    test: Object
    passes_if_missing: Flag
    passes_if_empty: Flag
    passes_result: Flag[5]  # for a game without that tag, once replay has settled its result
    clues: Buffer  # of `Characters`
    answers: AnswerPtr

    def __init__(self, condition: Condition) -> None:
        self.names = [name.encode() + PADDING for name in condition.tags]
        self.test = condition.passes
        self.passes_if_missing, self.passes_if_empty = self.test(None), self.test("")
        for result, code in RESULTS.items():
            self.passes_result[cast(Count, code)] = self.test(result)
        for clue in condition.clues:
            text: bytes = clue.encode("ascii", "ignore")
            needed: Characters = characters_in(Span(text, len(text)))
            buffer.put_bytes(address(self.clues), address(needed), sizeof(Characters))
        self.answers = cast(AnswerPtr, calloc(1 << ANSWER_BITS, sizeof(Answer)))
        if self.answers == NULL:
            raise MemoryError

    def __dealloc__(self) -> None:
        buffer.release(address(self.clues))
        free(self.answers)

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1)  # type: ignore[no-untyped-call]
    def ask(self, value: Span) -> Count:
        return bool(self.test(game_text.tag_text(value)))

    @cython.cfunc
    @cython.nogil
    def has_clue(self, value: Span) -> Flag:
        missing: Characters = ~characters_in(value)
        index: Size
        for index in range(self.clues.size // sizeof(Characters)):
            if not cast(CharactersPtr, self.clues.data)[index] & missing:
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)  # type: ignore[no-untyped-call]
    def passes(self, value: Span) -> Count:
        if not value.size or not self.has_clue(value):
            return self.passes_if_empty
        if value.size > LONGEST_KEPT:
            return self.ask(value)
        key: uint64_t = bytescan.load_eight(value.text) << 64 - 8 * min(value.size, 8)
        if value.size > 8:
            key = hashing.mix(key) ^ bytescan.load_eight(value.text + value.size - 8)
        answer: AnswerPtr = self.answers + (hashing.mix(key) >> 64 - ANSWER_BITS)
        if answer.size != value.size or memcmp(answer.value, value.text, value.size):
            answer.passes = self.ask(value)
            answer.size = value.size
            memcpy(answer.value, value.text, value.size)
        return answer.passes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)  # type: ignore[no-untyped-call]
    def is_met_by(
        self, records: RecordsPtr, record: GameRecordPtr, name: Span, known: Count
    ) -> Count:
        if known == KnownTag.DATE:
            known = dates.dating_tag(records, record)
        if known == KnownTag.RESULT and not games.has_tag(record, known):
            return not record.outcome.result or self.passes_result[record.outcome.result]
        place: Count = (
            game_records.place_of_name(records, record, name)
            if known == KnownTag.OTHER_TAG
            else record.known_tags[known] - 1
        )
        if place < 0:
            return self.passes_if_missing
        tag: TagPtr = game_records.tag_at(records, record, place)
        return self.passes(game_records.span_of(records, tag.value, tag.value_end))

    def apply(self, batch: Batch) -> None:
        """A condition has one tag or two."""
        records: RecordsPtr = batches.records_in(batch)
        first, last = self.names[0], self.names[-1]
        name: Span = Span(cast(Text, first), len(first) - len(PADDING))
        other: Span = Span(cast(Text, last), len(last) - len(PADDING))
        known: Count = game_tags.known_tag(name)
        other_known: Count = game_tags.known_tag(other)
        index: Count
        with cython.nogil:
            for index in range(game_records.game_count(records)):
                record: GameRecordPtr = game_records.record_at(records, index)
                if record.verdict == Verdict.WANTED and not (
                    self.is_met_by(records, record, name, known)
                    or (
                        other.text != name.text
                        and self.is_met_by(records, record, other, other_known)
                    )
                ):
                    record.verdict = Verdict.FILTERED_BY_TAGS
