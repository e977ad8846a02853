"""Reads a game's tags and finds its end, without reading its moves.

Whatever its words are, a game with tags is only ever followed by another at a tag, at a move 1,
or after a result or a closing word. So it is enough that none of those stands outside a comment
before the game's own result, and that a certain boundary follows. In any doubt the game is scanned.
"""

import cython
from cython import NULL, address, declare
from cython.cimports.libc.string import memcmp
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Flag, Size, Text
from cython.cimports.rokade.bytescan import Lanes, Span, bits_of, either, lanes_with, lanes_within
from cython.cimports.rokade.engine import bitboards
from cython.cimports.rokade.game.model import outcomes, records as game_records
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag
from cython.cimports.rokade.pgn import tag_lines
from cython.cimports.rokade.pgn.skim import STRIDE, Places, PlacesPtr

from rokade.text.boundaries import LONGEST_NOTE

LONGEST_GAME = declare(Size, LONGEST_NOTE)  # stray text may end a longer one
OWN_PLACES = declare(Places, 0x7FFFFFFFFFFFFFFE)


@cython.cfunc
@cython.inline
@cython.nogil
def doubts_among_moves(window: Text) -> Places:
    """Unusual signs, words that end in two letters, and the number 1."""
    letters: Places = 0
    digits: Places = 0  # 1 to 9
    low: Places = 0  # 0 and 1
    signs: Places = 0
    place: Size
    for place in range(0, 64, 16):
        text: Lanes = bytescan.load_lanes(window + place)
        lower_case: Lanes = either(text, bytescan.all_lanes(32))
        usual: Lanes = either(lanes_with(text, ord(".")), lanes_with(text, ord("+")))
        letters |= bits_of(lanes_within(lower_case, ord("a"), ord("z"))) << place
        digits |= bits_of(lanes_within(text, ord("1"), ord("9"))) << place
        low |= bits_of(lanes_within(text, ord("0"), ord("1"))) << place
        signs |= bits_of(either(usual, lanes_within(text, 1, ord("!")))) << place
    words: Places = letters | digits | low
    word_ends: Places = letters & letters << 1 & ~(words >> 1)
    lone_ones: Places = digits & low & ~((digits | low) >> 1) & ~((letters | digits) << 1)
    return ~(words | signs) | word_ends | lone_ones


@cython.cfunc
@cython.inline
@cython.nogil
def doubts_with_comments(window: Text, doubts: Places, is_open: PlacesPtr) -> Places:
    """Within a comment, only braces, quotes and line ends count. `is_open` has all bits or none."""
    opens: Places = 0
    closes: Places = 0
    stops: Places = 0
    place: Size
    for place in range(0, 64, 16):
        text: Lanes = bytescan.load_lanes(window + place)
        opens |= bits_of(lanes_with(text, ord("{"))) << place
        closes |= bits_of(lanes_with(text, ord("}"))) << place
        stops |= bits_of(either(lanes_with(text, ord('"')), lanes_within(text, 0, 13))) << place
    inside: Places = (opens | closes) & OWN_PLACES
    for place in range(6):  # each bit becomes the parity of the braces up to it
        inside ^= inside << (1 << place)
    inside ^= is_open[0]
    is_open[0] = -(inside >> 63)
    return doubts & ~inside & ~closes | (stops | closes) & inside


@cython.cfunc
@cython.nogil
def is_harmless(at: Text) -> Flag:
    """For a doubt. A line end is one only within a comment."""
    if at[0] == ord("-"):
        return at[-1] == ord("O") and at[1] == ord("O")
    if at[0] == ord("1"):
        return memcmp(at, b"1...", 4) == 0
    if not bytescan.is_line_end(at[0]):
        return at[0] in b"#=$?()\t"
    # After a game that passes a limit, these are where the next one would be looked for.
    following: Text = bytescan.skip_spaces(at)
    if following - at > 64:  # or each line end of a long gap would go through all of it
        return False
    while bytescan.is_space(at[0]):
        at -= 1
    return at[0] not in b"012*" and following[0] < 128 and memcmp(following, b"1.", 2) != 0


@cython.cfunc
@cython.nogil
def first_doubt(at: Text, end: Text) -> Text:
    """NULL if there is none before `end`."""
    has_comments: Flag = False
    is_open: Places = 0
    window: Text = at - 1
    while window < end:
        doubts: Places = doubts_among_moves(window)
        if has_comments:
            doubts = doubts_with_comments(window, doubts, address(is_open))
        doubts &= OWN_PLACES
        while doubts and is_harmless(window + bitboards.lowest_bit(doubts)):
            doubts &= doubts - 1
        if not doubts:
            window += STRIDE
        elif has_comments or window[bitboards.lowest_bit(doubts)] != ord("{"):
            return window + bitboards.lowest_bit(doubts)
        else:
            has_comments = True
    return NULL


@cython.cfunc
@cython.nogil
def is_certain_boundary(records: RecordsPtr, result_end: Text) -> Flag:
    following: Text = bytescan.skip_spaces(result_end)
    if following == records.text + records.size:
        return True
    return (
        following - result_end <= 64
        and bytescan.is_line_end(bytescan.skip_blanks(result_end)[0])
        and bytescan.is_line_end(following[-1])
        and tag_lines.begins_tag(following)
    )


def skim_game(records: RecordsPtr, record: GameRecordPtr) -> Flag:
    """For the game at `record.start`. Its result must be the one in its Result tag."""
    start: Text = records.text + record.start
    at: Text = tag_lines.scan_tags(records, record, start)
    if at == NULL or game_records.tokens_since(records, record):
        return False
    stated: Span = game_records.tag_value(records, record, KnownTag.RESULT)
    record.tag_result = outcomes.result_in(stated)
    if not record.tag_result:
        return False
    at = first_doubt(at + 2 * (memcmp(at, b"1.", 2) == 0), start + LONGEST_GAME - 64)
    if at == NULL:
        return False
    at -= at[0] == ord("-")
    if not bytescan.is_space(at[-1]) or outcomes.result_at(at) != record.tag_result:
        return False
    record.end = at + stated.size - records.text
    record.is_skimmed = True
    return is_certain_boundary(records, at + stated.size)
