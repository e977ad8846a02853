# A tag pair, and the tags that have a meaning.

from rokade.buffer cimport Count
from rokade.game.model.tokens cimport Place

# `tags.KNOWN_TAGS` spells them. The Seven Tag Roster comes first.
cdef enum KnownTag:
    EVENT = 0
    SITE
    DATE
    ROUND
    WHITE
    BLACK
    RESULT
    SETUP
    FEN
    VARIANT
    TERMINATION
    WHITE_ELO
    BLACK_ELO
    WHITE_TITLE
    BLACK_TITLE
    ECO
    OPENING
    TIME_CONTROL
    UTC_DATE
    UTC_TIME
    OTHER_TAG

ctypedef struct Tag:
    Place name
    Place name_end
    Place value  # still escaped
    Place value_end
    Count known

ctypedef Tag* TagPtr
