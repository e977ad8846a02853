"""The names of tags, and what their values mean."""

import cython
from cython import address, cast, declare
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Byte, Count, Flag, Size, Text, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine.bitboards import bit
from cython.cimports.rokade.engine.hashing import mix
from cython.cimports.rokade.game.headers.tags import CHESS960, NAME_SLOTS, OTHER_VARIANT, KnownName
from cython.cimports.rokade.game.model.tag_names import OTHER_TAG, KnownTag

from rokade.engine.variants.names import VARIANTS

KNOWN_TAGS: dict[int, str] = {
    KnownTag.EVENT: "Event",
    KnownTag.SITE: "Site",
    KnownTag.DATE: "Date",
    KnownTag.ROUND: "Round",
    KnownTag.WHITE: "White",
    KnownTag.BLACK: "Black",
    KnownTag.RESULT: "Result",
    KnownTag.SETUP: "SetUp",
    KnownTag.FEN: "FEN",
    KnownTag.VARIANT: "Variant",
    KnownTag.TERMINATION: "Termination",
    KnownTag.WHITE_ELO: "WhiteElo",
    KnownTag.BLACK_ELO: "BlackElo",
    KnownTag.WHITE_TITLE: "WhiteTitle",
    KnownTag.BLACK_TITLE: "BlackTitle",
    KnownTag.ECO: "ECO",
    KnownTag.OPENING: "Opening",
    KnownTag.TIME_CONTROL: "TimeControl",
    KnownTag.UTC_DATE: "UTCDate",
    KnownTag.UTC_TIME: "UTCTime",
}
NAMES = declare(KnownName[OTHER_TAG])
SLOTS = declare(Byte[NAME_SLOTS])
CASE_BITS = declare(uint64_t, 0x2020202020202020)


@cython.cfunc
@cython.inline
@cython.nogil
def folded(text: Text, size: Size) -> uint64_t:
    """Up to eight bytes of a name, in lower case."""
    eight: uint64_t = bytescan.load_eight(text) | CASE_BITS
    return eight if size >= 8 else eight & bit(8 * size) - 1 if size > 0 else 0


def name_hash(name: Span) -> Count:
    """The same in any case, and below `NAME_SLOTS`."""
    return (folded(name.text, name.size) + name.size) * cast(uint64_t, 0x9E3779B97F4A7C3D) >> 56


@cython.cfunc
def fill_names() -> Void:
    memset(SLOTS, KnownTag.OTHER_TAG, NAME_SLOTS)
    known: Count
    for known in range(KnownTag.OTHER_TAG):
        name = KNOWN_TAGS[known]
        padded: bytes = name.encode().ljust(16, b"\0")
        text: Text = padded
        memcpy(NAMES[known].name, text, 16)
        NAMES[known].size = len(name)
        NAMES[known].folded[0] = folded(text, len(name))
        NAMES[known].folded[1] = folded(text + 8, len(name) - 8)
        slot: Count = name_hash(Span(text, len(name)))
        assert SLOTS[slot] == KnownTag.OTHER_TAG, "two names share a slot: change the multiplier"
        SLOTS[slot] = known


fill_names()


def known_tag(name: Span) -> Count:
    """Names match in any case. Sixteen bytes must be readable."""
    known: Count = SLOTS[name_hash(name)]
    if (
        known != KnownTag.OTHER_TAG
        and NAMES[known].size == name.size
        and NAMES[known].folded[0] == folded(name.text, name.size)
        and NAMES[known].folded[1] == folded(name.text + 8, name.size - 8)
    ):
        return known
    return KnownTag.OTHER_TAG


def known_name(known: Count) -> Span:
    return Span(address(NAMES[known].name[0]), NAMES[known].size)


def is_unknown(value: Span) -> Flag:
    return value.size == 0 or (value.size == 1 and value.text[0] == ord("?"))


def whole_number(value: Span) -> Count:
    """-1 unless `value` is one to nine digits."""
    number: Count = 0
    index: Size
    if not 0 < value.size <= 9:
        return -1
    for index in range(value.size):
        if not bytescan.is_digit(value.text[index]):
            return -1
        number = 10 * number + value.text[index] - ord("0")
    return number


def read_rating(value: Span) -> Count:
    rating: Count = whole_number(bytescan.trimmed(value))
    return rating if 0 < rating < 10_000 else -1


@cython.cfunc
@cython.nogil
def key_of_spelling(name: Span) -> uint64_t:
    key: uint64_t = 0
    index: Size
    for index in range(name.size):
        if name.text[index] not in b" -_":
            key = mix(key ^ bytescan.lowered(name.text[index]))
    return key


SPELLING_KEYS = declare(uint64_t[64])
SPELLING_VARIANTS = declare(Count[64])
SPELLING_COUNT = declare(Count, len(VARIANTS))


def fill_spellings() -> None:
    index: Count
    for index, name in enumerate(VARIANTS):
        text: bytes = name.encode()
        SPELLING_KEYS[index], SPELLING_VARIANTS[index] = (
            key_of_spelling(Span(text, len(text))),
            VARIANTS[name],
        )


fill_spellings()


def read_variant(value: Span) -> Count:
    value = bytescan.trimmed(value)
    if (
        is_unknown(value)
        or bytescan.reads_as(value, "standard")
        or bytescan.reads_as(value, "normal")
        or bytescan.reads_as(value, "chess")
        or bytescan.reads_as(value, "classical")
        or bytescan.reads_as(value, "from position")
        or bytescan.reads_as(value, "fromposition")
        or bytescan.reads_as(value, "odds chess")
    ):
        return 0
    if (
        bytescan.reads_as(value, "chess960")
        or bytescan.reads_as(value, "chess 960")
        or bytescan.reads_as(value, "schaak960")
        or bytescan.reads_as(value, "960")
        or bytescan.reads_as(value, "frc")
        or bytescan.reads_as(value, "dfrc")
        or bytescan.reads_as(value, "wild/fr")
        or bytescan.prefix_size(value, "fischer")
        or bytescan.prefix_size(value, "freestyle")
    ):
        return CHESS960
    key: uint64_t = key_of_spelling(value)
    index: Count
    for index in range(SPELLING_COUNT):
        if SPELLING_KEYS[index] == key:
            return SPELLING_VARIANTS[index]
    return OTHER_VARIANT


def same_name(name: Span, other: Span) -> Flag:
    index: Size
    if name.size != other.size:
        return False
    for index in range(name.size):
        if bytescan.lowered(name.text[index]) != bytescan.lowered(other.text[index]):
            return False
    return True
