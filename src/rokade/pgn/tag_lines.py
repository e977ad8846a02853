"""The fast lane's reading of tags. A step returns the place after it, or NULL to give up."""

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.string import memcmp
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag, Size, Text
from cython.cimports.rokade.bytescan import Span, is_name_part, skip_blanks
from cython.cimports.rokade.engine.bitboards import Bitboard, BitboardPtr, bit
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.model import records as game_records
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag, Tag
from cython.cimports.rokade.game.model.tokens import TokenKind
from cython.cimports.rokade.pgn.tag_lines import LONGEST_ODD_TAG, MAX_FAST_TAGS

from rokade.pgn.cuts import LONGEST_TAG_NAME

LONGEST_NAME = declare(Size, LONGEST_TAG_NAME)


@cython.cfunc
@cython.inline
@cython.nogil
def name_end(at: Text) -> Text:
    while is_name_part(at[0]):
        at += 1
    return at


def begins_tag(at: Text) -> Flag:
    if at[0] != ord("[") or not (bytescan.is_letter(at[1]) or bytescan.is_digit(at[1])):
        return False
    end: Text = name_end(at + 1)
    return end - (at + 1) <= LONGEST_NAME and memcmp(end, b' "', 2) == 0


def follows_tag_name(quote: Text) -> Flag:
    """Within a comment, whose opening brace stops the search."""
    at: Text = quote - 1
    while at[0] == ord(" ") or is_name_part(at[0]):
        at -= 1
    return at[0] == ord("[") and begins_tag(at) and bytescan.is_line_end(at[-1])


@cython.cfunc
@cython.inline
@cython.nogil
def scan_value(records: RecordsPtr, record: GameRecordPtr, name: Span, known: Count) -> Text:
    """Adds the tag, whose name has a space and a quote after it."""
    value: Text = name.text + name.size + 2
    at: Text = bytescan.find_byte(value, ord('"'), ord("\\"), ord("\\"), 32)
    while at[0] == ord("\\") and at[1] >= 32:
        at = bytescan.find_byte(at + 2, ord('"'), ord("\\"), ord("\\"), 32)
    if at[0] != ord('"') or at[1] != ord("]"):
        return NULL
    text: Text = records.text
    game_records.add_tag(
        records, record, Tag(name.text - text, value - 2 - text, value - text, at - text, known)
    )
    return at + 2


@cython.cfunc
@cython.inline
@cython.nogil
def scan_as_before(records: RecordsPtr, record: GameRecordPtr, at: Text) -> Text:
    """Takes the tags that begin just as those of the game before. Their names need no check."""
    if not records.games.size or record[-1].is_loose:
        return at
    index: Count
    for index in range(record[-1].tag_count):
        model: Tag = game_records.tag_at(records, record - 1, index)[0]
        size: Size = model.name_end - model.name
        if (
            size > 29
            or model.value != model.name_end + 2
            or records.text[model.name_end] != ord(" ")
        ):
            break
        if at[0] != ord("[") or not bytescan.begin_alike(
            at + 1, records.text + model.name, size + 2
        ):
            break
        after: Text = scan_value(records, record, Span(at + 1, size), model.known)
        if after == NULL:
            break
        at = after + 1 if memcmp(after, b"\n[", 2) == 0 else bytescan.skip_spaces(after)
    return at


@cython.cfunc
@cython.inline
@cython.nogil
def scan_plain_tag(
    records: RecordsPtr, record: GameRecordPtr, at: Text, others: BitboardPtr
) -> Text:
    """`others` has a bit for each unknown name so far, which spares most searches for a repeat."""
    name: Span = Span(at + 1, bytescan.find_byte(at + 1, ord('"'), ord('"'), ord('"'), 33) - at - 1)
    value: Text = name.text + name.size + 2
    if memcmp(value - 2, b' "', 2) != 0 or record.tag_count == MAX_FAST_TAGS:
        return NULL
    known: Count = tags.known_tag(name)
    if known != KnownTag.OTHER_TAG:
        if record.known_tags[known]:
            return NULL
    elif not begins_tag(at) or (
        others[0] & bit(tags.name_hash(name) & 63)
        and game_records.place_of_name(records, record, name) >= 0
    ):
        return NULL
    else:
        others[0] |= bit(tags.name_hash(name) & 63)
    return scan_value(records, record, name, known)


@cython.cfunc
@cython.nogil
def odd_name(at: Text) -> Span:
    """Of the tag that begins there. Empty unless a quote follows."""
    name: Span = Span(skip_blanks(at + 1), 0)
    while is_name_part(name.text[name.size]) or name.text[name.size] in b"+#=:-":
        name.size += 1
    is_name: Flag = name.text[0] not in b"_+#=:-" and name.size <= LONGEST_NAME
    name.size *= is_name and skip_blanks(name.text + name.size)[0] == ord('"')
    return name


@cython.cfunc
@cython.nogil
def closing_quote(value: Text) -> Text:
    """The first that is not escaped, or failing that the first, with a bracket after it."""
    at: Text = value
    while at[0] not in b'"\r\n\0':
        at += 1 + (at[0] == ord("\\") and at[1] not in b"\r\n\0")
    if at[0] == ord('"') and skip_blanks(at + 1)[0] == ord("]"):
        return at
    at = value
    while at[0] not in b"\r\n\0" and at - value < LONGEST_ODD_TAG:
        may_be_quote: Flag = at[0] in b"\"'" or at[0] > 127
        if may_be_quote and skip_blanks(at + 1)[0] == ord("]"):
            return at if at[0] == ord('"') else NULL
        at += 1
    return NULL


def begins_tag_line(at: Text) -> Flag:
    """Also with odd spaces or an odd name. Something must stand before `at`."""
    if begins_tag(at) or at[0] != ord("[") or not bytescan.is_line_end(at[-1]):
        return begins_tag(at)
    name: Span = odd_name(at)
    return name.size and closing_quote(skip_blanks(name.text + name.size) + 1) != NULL


@cython.cfunc
@cython.nogil
def has_blank_line(at: Text, end: Text) -> Flag:
    while at < end:
        after: Text = bytescan.skip_spaces(at)
        if after - at > 1 + (at[0] == ord("\r") and at[1] == ord("\n")):
            return True
        at = after + 1
    return False


@cython.cfunc
@cython.nogil
def replace_tag(records: RecordsPtr, record: GameRecordPtr, index: Count, line: Span) -> Flag:
    """The later of two counts, unless it may begin another game. The earlier stays as a comment."""
    text: Text = records.text
    earlier: Tag = game_records.tag_at(records, record, index)[0]
    if (
        earlier.known == KnownTag.EVENT
        or game_records.tokens_since(records, record)
        or has_blank_line(text + record.start, line.text)
    ):
        return False
    start: Text = text + earlier.name - 1
    while start[0] != ord("["):
        start -= 1
    end: Text = skip_blanks(text + earlier.value_end + 1) + 1
    if end - start != line.size or memcmp(start, line.text, line.size):
        game_records.add_token(
            records, TokenKind.WARNING, start - text, end - text, Cause.DUPLICATE_TAG
        )
        game_records.add_token(records, TokenKind.COMMENT, start - text, end - text, 0)
    count: Count = record.tag_count
    records.tags.size -= (count - index) * sizeof(Tag)
    record.tag_count = index
    for index in range(record.tag_count + 1, count):
        game_records.add_tag(records, record, game_records.tag_at(records, record, index)[0])
    return True


@cython.cfunc
@cython.nogil
def scan_odd_tag(
    records: RecordsPtr, record: GameRecordPtr, at: Text, repeats: BitboardPtr
) -> Text:
    name: Span = odd_name(at)
    value: Text = skip_blanks(name.text + name.size) + 1
    quote: Text = closing_quote(value) if name.size else NULL
    if quote == NULL or record.tag_count == MAX_FAST_TAGS:
        return NULL
    end: Text = skip_blanks(quote + 1) + 1
    earlier: Count = game_records.place_of_name(records, record, name)
    repeats[0] += earlier >= 0
    if end - at > LONGEST_ODD_TAG or (
        earlier >= 0
        and (repeats[0] > 1 or not replace_tag(records, record, earlier, Span(at, end - at)))
    ):
        return NULL
    text: Text = records.text
    start: Size = name.text - text
    game_records.add_tag(
        records,
        record,
        Tag(start, start + name.size, value - text, quote - text, tags.known_tag(name)),
    )
    return end


def scan_tags(records: RecordsPtr, record: GameRecordPtr, at: Text) -> Text:
    at = scan_as_before(records, record, at)
    others: Bitboard = ~cast(Bitboard, 0) if record.tag_count else 0
    repeats: Bitboard = 0
    while at[0] == ord("["):
        after: Text = scan_plain_tag(records, record, at, address(others))
        if after == NULL:
            after = scan_odd_tag(records, record, at, address(repeats))
            others = ~cast(Bitboard, 0)  # from here on every name is searched for
        if after == NULL:
            return NULL
        at = bytescan.skip_spaces(after)
    return at
