# What is known about the games of one block.

from libc.stdint cimport int64_t

from rokade.buffer cimport Buffer, Count, Flag, Size, Text, extend
from rokade.bytescan cimport Span, reads_as
from rokade.game.model.findings cimport FindingPtr
from rokade.game.model.games cimport GameRecord, GameRecordPtr
from rokade.game.model.tag_names cimport KnownTag, Tag, TagPtr
from rokade.game.model.tokens cimport Place, Token, TokenPtr, fill_token

# A place in the text of a document, and where its source has that.
ctypedef struct Landmark:
    Place place
    Count line
    Count column

ctypedef Landmark* LandmarkPtr

ctypedef struct Records:
    Text text
    Size size
    Buffer games
    Buffer tags
    Buffer tokens
    Buffer findings
    int64_t first_game  # the number in its file of the first game
    int64_t first_line
    int64_t first_column
    LandmarkPtr landmarks
    Count landmark_count
    Flag is_table  # a row's number then stands for its line

ctypedef Records* RecordsPtr


cdef inline Count game_count(RecordsPtr records) noexcept nogil:
    return records.games.size // sizeof(GameRecord)

cdef inline GameRecordPtr record_at(RecordsPtr records, Count index) noexcept nogil:
    return <GameRecordPtr>records.games.data + index

cdef inline TagPtr tag_at(RecordsPtr records, GameRecordPtr record, Count index) noexcept nogil:
    return <TagPtr>records.tags.data + record.first_tag + index

cdef inline FindingPtr finding_at(RecordsPtr records, GameRecordPtr record, Count index) noexcept nogil:
    return <FindingPtr>records.findings.data + record.first_finding + index

cdef inline Count tokens_since(RecordsPtr records, GameRecordPtr record) noexcept nogil:
    return records.tokens.size // sizeof(Token) - record.first_token

cdef inline Span span_of(RecordsPtr records, Place start, Place end) noexcept nogil:
    return Span(records.text + start, end - start)

cdef inline Span tag_value(RecordsPtr records, GameRecordPtr record, Count known) noexcept nogil:
    """Empty if the game has no such tag."""
    if not record.known_tags[known]:
        return Span(records.text, 0)
    cdef TagPtr tag = tag_at(records, record, record.known_tags[known] - 1)
    return span_of(records, tag.value, tag.value_end)

cdef inline Span named_tag(RecordsPtr records, GameRecordPtr record, const char* name) noexcept nogil:
    """`name` is in lower case. Empty if the game has no such tag."""
    cdef Count index
    cdef TagPtr tag
    for index in range(record.tag_count):
        tag = tag_at(records, record, index)
        if reads_as(span_of(records, tag.name, tag.name_end), name):
            return span_of(records, tag.value, tag.value_end)
    return Span(records.text, 0)

cdef inline void add_tag(RecordsPtr records, GameRecordPtr record, Tag tag) noexcept nogil:
    (<TagPtr>extend(&records.tags, sizeof(Tag)))[0] = tag
    record.tag_count += 1
    if tag.known != KnownTag.OTHER_TAG:
        record.known_tags[tag.known] = record.tag_count

cdef inline TokenPtr add_token(
    RecordsPtr records, Count kind, Place start, Place end, Count number
) noexcept nogil:
    return fill_token(<TokenPtr>extend(&records.tokens, sizeof(Token)), kind, start, end, number)

cdef GameRecordPtr begin_record(RecordsPtr records, Place start) noexcept nogil
cdef void keep_record(RecordsPtr records, GameRecordPtr record) noexcept nogil
cdef void drop_record(RecordsPtr records, GameRecordPtr record) noexcept nogil
cdef Count place_of_name(RecordsPtr records, GameRecordPtr record, Span name) noexcept nogil
cdef void release_records(RecordsPtr records) noexcept nogil

