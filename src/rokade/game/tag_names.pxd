# A tag pair, and the tags that have a meaning.

from rokade.buffer cimport Count
from rokade.game.tokens cimport Place

# `tags.KNOWN_TAGS` spells them. The Seven Tag Roster comes first.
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
