# One game as written: where its text, tags, tokens and findings lie.

from libc.stdint cimport uint8_t

from rokade.buffer cimport Count, Flag
from rokade.game.model.outcomes cimport Outcome, Validity
from rokade.game.model.tag_names cimport OTHER_TAG
from rokade.game.model.tokens cimport Place
from rokade.notation.packed_move cimport Letters

cdef enum Verdict:
    WANTED = 0
    FILTERED_BY_TAGS
    FILTERED_BY_BOARD
    DUPLICATE
    SKIPPED_AS_INVALID
    UNCOUNTED  # past the limit, or counted by the run that this one resumes
    VERDICT_COUNT

# How its text is written. In the last two, the tokens need not be in the order of the text.
cdef enum Manner:
    TAGGED = 0
    TYPED
    IN_COLUMNS
    IN_PROSE

ctypedef struct GameRecord:
    Place start
    Place end
    Place moves_end  # where the result is written, or would be
    Place result_end
    Count first_tag
    Count tag_count
    Count first_token
    Count token_count
    Count first_finding
    Count finding_count
    Count known_tags[<int>OTHER_TAG]  # for each, its place among this game's tags, counted from 1
    Count positions_searched  # up to the one that met the search; 0 without a search
    Letters letters
    uint8_t written_result
    uint8_t tag_result
    uint8_t worded_result
    uint8_t is_forfeit  # its Result tag says more than `tag_result`
    uint8_t has_variations
    uint8_t is_loose  # read by the text reader
    uint8_t is_skimmed  # only its tags and its end are known
    uint8_t manner
    uint8_t refusal  # the limit it passed, as a cause; its moves were not read
    uint8_t verdict
    Outcome outcome

ctypedef GameRecord* GameRecordPtr


cdef inline Flag is_reported(GameRecordPtr record) noexcept nogil:
    """An invalid game is reported even if the selection, going by its legal part, drops it."""
    if record.verdict == Verdict.FILTERED_BY_BOARD:
        return record.outcome.validity == Validity.INVALID
    return record.verdict == Verdict.WANTED or record.verdict == Verdict.SKIPPED_AS_INVALID

cdef inline Flag has_tag(GameRecordPtr record, Count known) noexcept nogil:
    return record.known_tags[known] != 0

cdef inline Flag has_notes(GameRecordPtr record) noexcept nogil:
    """Or anything else beside the moves that replay found legal."""
    return record.token_count != record.outcome.plies
