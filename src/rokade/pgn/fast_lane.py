"""Reads PGN as programs write it. At anything else it gives up, and the text reader reads the game.

Each step takes the place to read from and returns the place after it, or NULL to give up. The
zero bytes after a block stop every step, so none needs to watch for the block's end.
"""

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp, memset, strlen
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import BufferPtr, Count, Flag, Out, Size, Text
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine import bitboards
from cython.cimports.rokade.engine.bitboards import rarely
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.model import outcomes, records as game_records
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag
from cython.cimports.rokade.game.model.tokens import (
    NumberStyle,
    Token,
    TokenKind,
    TokenPtr,
    fill_token,
)
from cython.cimports.rokade.pgn import game_end, signs, tag_lines, word_table
from cython.cimports.rokade.pgn.scan import ROOM, Scan, ScanPtr, comment_end, fill_move
from cython.cimports.rokade.pgn.word_table import LONGEST_ENTRY, EntryPtr, SlotPtr, WordTablePtr

from rokade import limits

MOST_SPELLINGS = declare(Count, limits.MAX_SPELLINGS)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def read_result_tag(scan: ScanPtr) -> Flag:
    record: GameRecordPtr = scan.record
    value: Span = game_records.tag_value(scan.records, record, KnownTag.RESULT)
    if tags.is_unknown(value):
        return True
    record.tag_result = outcomes.result_in(value)
    if record.tag_result:
        return True
    if value.size > LONGEST_ENTRY or bytescan.trimmed(value).size != value.size:
        return False
    entry: EntryPtr = word_table.look_up(scan.table, value.text, value.size)
    record.tag_result, record.is_forfeit = entry.tag_result, entry.is_forfeit
    scan.may_end_as_tag = entry.needs_tag
    return entry.tag_result != 0


@cython.cfunc
@cython.nogil
def needs_a_look(has_moves: Flag, at: Text, close: Text) -> Flag:
    """Without tags, a first comment may give the start, and one that runs on may not be closed."""
    if not has_moves:
        return True
    while at < close:
        at += 1
        if bytescan.is_line_end(at[-1]) and at[0] == ord("1"):
            return True
    return False


@cython.cfunc
@cython.inline
@cython.nogil
def scan_bare_number(scan: ScanPtr, number: Count, after: Text) -> Text:
    """Without a dot, only a move may follow."""
    is_bare: Flag = after[0] == ord(" ") and (bytescan.is_letter(after[1]) or after[1] == 0xE2)
    may_be_next_game: Flag = number == 1 and scan.has_moves and not scan.depth
    if scan.number or not is_bare or number > 999 or may_be_next_game:
        return NULL
    scan.number = number
    return after + 1


@cython.cfunc
@cython.inline
@cython.nogil
def scan_number(scan: ScanPtr, at: Text) -> Text:
    number: Count = at[0] - ord("0")
    at += 1
    if bytescan.is_digit(at[0]):
        number = 10 * number + at[0] - ord("0")
        at += 1
    while rarely(at[0] != ord(".")) and bytescan.is_digit(at[0]) and number < 1000:
        number = 10 * number + at[0] - ord("0")
        at += 1
    if rarely(at[0] != ord(".")) or rarely(scan.number):
        return scan_bare_number(scan, number, at)
    resumes: Flag = at[1] == ord(".") or (at[1] == ord(" ") and at[2] == ord("."))
    at += 1
    if resumes:
        at += 1
        while at[0] == ord("."):
            at += 1
    elif rarely(number == 1) and scan.has_moves and not scan.depth:
        return NULL  # perhaps the next game
    scan.number, scan.numbering = number, NumberStyle.RESUMES * resumes
    if at[0] == ord(" "):
        at += 1
    return at


@cython.cfunc
@cython.nogil
def room_after(tokens: BufferPtr, end: Out) -> TokenPtr:
    """For `ROOM` more tokens, and for a move with its comment after those."""
    tokens.size = end - tokens.data
    return cast(TokenPtr, buffer.reserve(tokens, (ROOM + 2) * sizeof(Token)))


@cython.cfunc
@cython.nogil
def scan_plain_moves(shared: ScanPtr, at: Text) -> Text:
    """The hot loop: numbers, known spellings and comments, each followed by a space.

    It steps over a space by a branch and not by arithmetic, so that the processor can start on
    the next word before this one is looked up.
    """
    copy: Scan = shared[0]  # a copy can stay in registers
    scan: ScanPtr = address(copy)
    text: Text = scan.records.text
    tokens: BufferPtr = address(scan.records.tokens)
    token: TokenPtr = room_after(tokens, tokens.data + tokens.size)
    last: TokenPtr = token + ROOM
    after: Text
    while True:
        if rarely(token > last):
            token = room_after(tokens, cast(Out, token))
            last = token + ROOM
        if ord("1") <= at[0] <= ord("9"):
            after = scan_number(scan, at)
            if after == NULL:
                break
            at = after
        eight: uint64_t = bytescan.load_eight(at)
        space: uint64_t = bytescan.first_below(eight, 33)
        word: uint64_t = eight & (space ^ space - 1) >> 8
        slot: SlotPtr = word_table.slot_for(scan.table, word)
        if space and slot.word:
            size: Size = bitboards.lowest_bit(space) >> 3
            fill_move(scan, token, slot.written, at - text, size)
            token += 1
            at += size
            if rarely(not bytescan.is_space(at[0])):
                break
            at += 1
        elif bytescan.is_space(at[0]):
            at += 1
        elif at[0] != ord("{"):
            break
        if at[0] == ord("{"):
            after = comment_end(at)
            if after == NULL or (
                not scan.record.tag_count and needs_a_look(scan.has_moves, at, after)
            ):
                break
            fill_token(token, TokenKind.COMMENT, at + 1 - text, after - text, 0)
            token += 1
            at = after + 1
            if at[0] == ord(" "):
                at += 1
    tokens.size = cast(Out, token) - tokens.data
    shared[0] = copy
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def scan_once(records: RecordsPtr, record: GameRecordPtr, table: WordTablePtr) -> Flag:
    scan = declare(Scan)
    memset(address(scan), 0, sizeof(Scan))
    scan.records, scan.record, scan.table = records, record, table
    scan.words_before = table.count
    at: Text = tag_lines.scan_tags(records, record, records.text + record.start)
    if at == NULL or not read_result_tag(address(scan)):
        return False
    while at != NULL:
        at = scan_plain_moves(address(scan), at)
        result: Count = outcomes.result_at(at)
        size: Size = 0
        if at[0] in b"$!?();":
            at = signs.scan_sign(address(scan), at)
            continue
        if result:
            size = signs.scan_result(
                address(scan), at, strlen(outcomes.result_text(result)), result
            )
        elif at[0] in b"[%\0" or memcmp(at, b"1.", 2) == 0:
            return game_end.finish_game(address(scan), at)
        else:
            size = signs.scan_word(address(scan), at)
        if not size:
            return record.written_result and game_end.finish_game(address(scan), at)
        at += size
    return False


def scan_game(records: RecordsPtr, record: GameRecordPtr, table: WordTablePtr) -> Flag:
    """Reads the game at `record.start`, or returns false."""
    if table.count > 2 * MOST_SPELLINGS:
        word_table.forget(table)
    was_empty: Flag = table.count == 0
    if not scan_once(records, record, table):
        return False
    if was_empty or game_records.tokens_since(records, record) <= MOST_SPELLINGS:
        return True
    # Only an empty table counts a game's spellings, and the limit must not depend on other games.
    word_table.forget(table)
    game_records.drop_record(records, record)
    return scan_once(records, game_records.begin_record(records, record.start), table)
