"""The names of tags, and what their values mean."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rokade.buffer import Byte, Count, Flag, Size, Text, Void
from cython.cimports.rokade.bytescan import (
    Span,
    is_digit,
    load_eight,
    lowered,
    mentions,
    prefix_size,
    reads_as,
    trimmed,
)
from cython.cimports.rokade.engine.bitboards import bit
from cython.cimports.rokade.game.tag_names import (
    BLACK_ELO_TAG,
    BLACK_TAG,
    BLACK_TITLE_TAG,
    DATE_TAG,
    ECO_TAG,
    EVENT_TAG,
    FEN_TAG,
    OPENING_TAG,
    OTHER_TAG,
    RESULT_TAG,
    ROUND_TAG,
    SETUP_TAG,
    SITE_TAG,
    TERMINATION_TAG,
    TIME_CONTROL_TAG,
    UTC_DATE_TAG,
    UTC_TIME_TAG,
    VARIANT_TAG,
    WHITE_ELO_TAG,
    WHITE_TAG,
    WHITE_TITLE_TAG,
)
from cython.cimports.rokade.game.tags import (
    CHESS960,
    NAME_SLOTS,
    OTHER_VARIANT,
    STANDARD_CHESS,
    KnownName,
)

KNOWN_TAGS: dict[int, str] = {
    EVENT_TAG: "Event",
    SITE_TAG: "Site",
    DATE_TAG: "Date",
    ROUND_TAG: "Round",
    WHITE_TAG: "White",
    BLACK_TAG: "Black",
    RESULT_TAG: "Result",
    SETUP_TAG: "SetUp",
    FEN_TAG: "FEN",
    VARIANT_TAG: "Variant",
    TERMINATION_TAG: "Termination",
    WHITE_ELO_TAG: "WhiteElo",
    BLACK_ELO_TAG: "BlackElo",
    WHITE_TITLE_TAG: "WhiteTitle",
    BLACK_TITLE_TAG: "BlackTitle",
    ECO_TAG: "ECO",
    OPENING_TAG: "Opening",
    TIME_CONTROL_TAG: "TimeControl",
    UTC_DATE_TAG: "UTCDate",
    UTC_TIME_TAG: "UTCTime",
}
NAMES = cython.declare(KnownName[OTHER_TAG])
SLOTS = cython.declare(Byte[NAME_SLOTS])
CASE_BITS = cython.declare(uint64_t, 0x2020202020202020)


@cython.cfunc
@cython.inline
@cython.nogil
def folded(text: Text, size: Size) -> uint64_t:
    """Up to eight bytes of a name, in lower case."""
    eight: uint64_t = load_eight(text) | CASE_BITS
    return eight if size >= 8 else eight & bit(8 * size) - 1 if size > 0 else 0


def name_hash(name: Span) -> Count:
    """The same in any case, and below `NAME_SLOTS`."""
    return (folded(name.text, name.size) + name.size) * cython.cast(
        uint64_t, 0x9E3779B97F4A7C3D
    ) >> 56


@cython.cfunc
def fill_names() -> Void:
    memset(SLOTS, OTHER_TAG, NAME_SLOTS)
    for known in range(OTHER_TAG):
        name = KNOWN_TAGS[known]
        padded: bytes = name.encode().ljust(16, b"\0")
        text: Text = padded
        memcpy(NAMES[known].name, text, 16)
        NAMES[known].size = len(name)
        NAMES[known].folded[0] = folded(text, len(name))
        NAMES[known].folded[1] = folded(text + 8, len(name) - 8)
        slot: Count = name_hash(Span(text, len(name)))
        assert SLOTS[slot] == OTHER_TAG, "two names share a slot: change the multiplier"
        SLOTS[slot] = known


fill_names()


def known_tag(name: Span) -> Count:
    """Names match in any case. Sixteen bytes must be readable."""
    known: Count = SLOTS[name_hash(name)]
    if (
        known != OTHER_TAG
        and NAMES[known].size == name.size
        and NAMES[known].folded[0] == folded(name.text, name.size)
        and NAMES[known].folded[1] == folded(name.text + 8, name.size - 8)
    ):
        return known
    return OTHER_TAG


def known_name(known: Count) -> Span:
    return Span(cython.address(NAMES[known].name[0]), NAMES[known].size)


def is_unknown(value: Span) -> Flag:
    return value.size == 0 or (value.size == 1 and value.text[0] == ord("?"))


def whole_number(value: Span) -> Count:
    """-1 unless `value` is one to nine digits."""
    number: Count = 0
    index: Size
    if not 0 < value.size <= 9:
        return -1
    for index in range(value.size):
        if not is_digit(value.text[index]):
            return -1
        number = 10 * number + value.text[index] - ord("0")
    return number


def read_rating(value: Span) -> Count:
    rating: Count = whole_number(trimmed(value))
    return rating if 0 < rating < 10_000 else -1


def read_variant(value: Span) -> Count:
    value = trimmed(value)
    if (
        is_unknown(value)
        or reads_as(value, "standard")
        or reads_as(value, "normal")
        or reads_as(value, "chess")
        or reads_as(value, "classical")
        or reads_as(value, "from position")
        or reads_as(value, "fromposition")
        or reads_as(value, "odds chess")
    ):
        return STANDARD_CHESS
    if (
        reads_as(value, "chess960")
        or reads_as(value, "chess 960")
        or reads_as(value, "schaak960")
        or reads_as(value, "960")
        or reads_as(value, "frc")
        or reads_as(value, "dfrc")
        or reads_as(value, "wild/fr")
        or prefix_size(value, "fischer")
        or prefix_size(value, "freestyle")
    ):
        return CHESS960
    return OTHER_VARIANT


def lost_on_time(termination: Span) -> Flag:
    return (
        reads_as(termination, "time")
        or mentions(termination, "time forfeit")
        or mentions(termination, "on time")
        or mentions(termination, "timeout")
        or mentions(termination, "op tijd")
    )


def same_name(name: Span, other: Span) -> Flag:
    index: Size
    if name.size != other.size:
        return False
    for index in range(name.size):
        if lowered(name.text[index]) != lowered(other.text[index]):
            return False
    return True
