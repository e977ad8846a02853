# What is known about the games of one block. Places are byte offsets into the block.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from rokade.buffer cimport *
from rokade.bytescan cimport Span
from rokade.engine.types cimport *
from rokade.notation.written cimport Letters, Written

ctypedef int32_t Place

cdef enum:
    MOVE_TOKEN = 0
    COMMENT_TOKEN  # its span is the text between the braces
    NAG_TOKEN
    OPEN_TOKEN
    CLOSE_TOKEN
    BROKEN_TOKEN  # an error that reading found; `number` is the finding
    WARNING_TOKEN  # likewise a warning
    SKIPPED_TOKEN  # the reading of "e4 - e5" that the board ruled out

# How a move's number was written.
cdef enum:
    NUMBER_RESUMES = 1  # 12...
    NUMBER_GLUED = 2  # 12e4, where the digits could also be a miswritten letter
    MAX_NUMBER = 0xFFFF

ctypedef struct Token:
    Written written
    Place start
    Place end
    Move move  # set by replay; NO_MOVE if it never got this far
    uint16_t number  # a move's number, if written, or a NAG's
    uint8_t numbering
    uint8_t kind

ctypedef Token* TokenPtr

# In the order of `tags.KNOWN_TAGS`. The Seven Tag Roster comes first.
cdef enum:
    EVENT_TAG = 0
    SITE_TAG
    DATE_TAG
    ROUND_TAG
    WHITE_TAG
    BLACK_TAG
    RESULT_TAG
    SETUP_TAG
    FEN_TAG
    VARIANT_TAG
    TERMINATION_TAG
    WHITE_ELO_TAG
    BLACK_ELO_TAG
    WHITE_TITLE_TAG
    BLACK_TITLE_TAG
    ECO_TAG
    OPENING_TAG
    TIME_CONTROL_TAG
    UTC_DATE_TAG
    UTC_TIME_TAG
    OTHER_TAG

ctypedef struct Tag:
    Place name
    Place name_end
    Place value  # still escaped
    Place value_end
    Count known

ctypedef Tag* TagPtr

cdef enum:
    NO_RESULT = 0
    WHITE_WINS
    BLACK_WINS
    DRAWN
    UNFINISHED
    MOVER_LOSES  # "resigns"; this and the next come from closing words only
    MOVER_STALEMATED

cdef enum:
    VALID = 0
    INVALID
    UNCHECKED  # an unsupported variant

cdef enum:
    WANTED = 0
    FILTERED_BY_TAGS
    FILTERED_BY_BOARD
    DUPLICATE
    SKIPPED_AS_INVALID
    PAST_THE_LIMIT

cdef enum:
    UNKNOWN_ENCODING = 0
    IN_UTF8
    IN_WINDOWS_1252

ctypedef struct Outcome:
    Position position  # after the legal part of the main line
    Key start_key
    Count validity
    Count language
    Count plies
    Count result
    Count ending
    Count draw_reason
    Count first_threefold_ply  # 0 if there is none
    Count first_fifty_moves_ply
    Count first_move  # twice the first move's number, plus one if it is Black's
    Flag has_position
    Flag complete  # the whole main line was played
    Flag reached_position  # the one that the selection asks for

ctypedef Outcome* OutcomePtr

ctypedef struct Score:
    Place start
    Place end
    Place moves_end  # where the result is written, or would be
    Place result_end
    Count first_tag
    Count tag_count
    Count first_token
    Count token_count
    Count first_fault
    Count fault_count
    Count known_tags[20]  # for each, its place among this game's tags, counted from 1
    Letters letters
    uint8_t written_result
    uint8_t tag_result
    uint8_t worded_result
    uint8_t has_variations
    uint8_t is_loose  # read by the Lark lane
    uint8_t refusal  # the limit it passed, as a finding; its moves were not read
    uint8_t encoding
    uint8_t verdict
    Outcome outcome

ctypedef Score* ScorePtr

ctypedef struct Fault:
    Position position  # before the move; zero if the fault is not at a point in the play
    Written written
    Move move
    Place start
    Place end
    Count finding
    Count ply
    Count half_moves  # twice the move's number, plus one for Black
    Count detail

ctypedef Fault* FaultPtr

ctypedef struct Records:
    Text text
    Size size
    Buffer scores
    Buffer tags
    Buffer tokens
    Buffer faults
    int64_t first_game  # the number in its file of the first game
    int64_t first_line
    int64_t first_column
    Flag is_utf8  # known beforehand, so no game need be asked

ctypedef Records* RecordsPtr


cdef inline Count score_count(RecordsPtr records) noexcept nogil:
    return records.scores.size // sizeof(Score)

cdef inline ScorePtr score_at(RecordsPtr records, Count index) noexcept nogil:
    return <ScorePtr>records.scores.data + index

cdef inline TagPtr tag_at(RecordsPtr records, ScorePtr score, Count index) noexcept nogil:
    return <TagPtr>records.tags.data + score.first_tag + index

cdef inline TokenPtr first_token(RecordsPtr records, ScorePtr score) noexcept nogil:
    return <TokenPtr>records.tokens.data + score.first_token

cdef inline FaultPtr fault_at(RecordsPtr records, ScorePtr score, Count index) noexcept nogil:
    return <FaultPtr>records.faults.data + score.first_fault + index

cdef inline Count tokens_since(RecordsPtr records, ScorePtr score) noexcept nogil:
    return records.tokens.size // sizeof(Token) - score.first_token

cdef inline Span span_of(RecordsPtr records, Place start, Place end) noexcept nogil:
    return Span(records.text + start, end - start)

cdef inline Span tag_value(RecordsPtr records, ScorePtr score, Count known) noexcept nogil:
    """Empty if the game has no such tag."""
    if not score.known_tags[known]:
        return Span(records.text, 0)
    cdef TagPtr tag = tag_at(records, score, score.known_tags[known] - 1)
    return span_of(records, tag.value, tag.value_end)

cdef inline TokenPtr add_token(
    RecordsPtr records, Count kind, Place start, Place end, Count number
) noexcept nogil:
    cdef TokenPtr token = <TokenPtr>extend(&records.tokens, sizeof(Token))
    token.start = start
    token.end = end
    token.move = NO_MOVE
    token.number = number
    token.numbering = 0
    token.kind = kind
    return token

cdef inline TokenPtr end_of_line(TokenPtr token, TokenPtr end) noexcept nogil:
    """The token that closes the variation `token` is in, or `end` for the main line."""
    cdef Count depth = 0
    while token < end and (depth or token.kind != CLOSE_TOKEN):
        depth += (token.kind == OPEN_TOKEN) - (token.kind == CLOSE_TOKEN)
        token += 1
    return token

cdef inline TokenPtr next_move(TokenPtr token, TokenPtr end) noexcept nogil:
    """The first move of the main line from `token` on, or `end`."""
    while token < end and token.kind != MOVE_TOKEN:
        if token.kind == OPEN_TOKEN:
            token = end_of_line(token + 1, end)
        token += 1
    return token

cdef inline const char* result_text(Count result) noexcept nogil:
    if result == WHITE_WINS:
        return "1-0"
    if result == BLACK_WINS:
        return "0-1"
    if result == DRAWN:
        return "1/2-1/2"
    return "*"


cdef ScorePtr begin_score(RecordsPtr records, Place start) noexcept nogil
cdef void keep_score(RecordsPtr records, ScorePtr score) noexcept nogil
cdef void drop_score(RecordsPtr records, ScorePtr score) noexcept nogil
cdef void add_tag(RecordsPtr records, ScorePtr score, Tag tag) noexcept nogil
cdef void release_records(RecordsPtr records) noexcept nogil

cdef inline Flag is_reported(ScorePtr score) noexcept nogil:
    """An invalid game is reported even if the selection, going by its legal part, drops it."""
    if score.verdict == FILTERED_BY_BOARD:
        return score.outcome.validity == INVALID
    return score.verdict == WANTED or score.verdict == SKIPPED_AS_INVALID
