"""The fast lane's last step: making sure where a game ends and the next one begins."""

import cython
from cython import NULL, address, declare, sizeof
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag, Text
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game.model import cursor as cursors, records as game_records
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag
from cython.cimports.rokade.game.model.tokens import Place, Token, TokenKind, TokenPtr
from cython.cimports.rokade.notation.packed_move import WrittenForm
from cython.cimports.rokade.pgn import signs, tag_lines, word_table
from cython.cimports.rokade.pgn.scan import ScanPtr, comment_end, last_token
from cython.cimports.rokade.pgn.word_table import SlotPtr

from rokade import limits

MOST_SPELLINGS = declare(Count, limits.MAX_SPELLINGS)


def skip_to_game(records: RecordsPtr, place: Place) -> Place:
    """Passes over white space, byte-order marks, and lines with a % before tags or the end."""
    at: Text = bytescan.skip_spaces(records.text + place)
    while memcmp(at, b"\xef\xbb\xbf", 3) == 0:
        at = bytescan.skip_spaces(at + 3)
    after: Text = at
    while after[0] == ord("%") and (after == records.text or bytescan.is_line_end(after[-1])):
        after = bytescan.skip_spaces(bytescan.line_end(after))
    if after != at and (tag_lines.begins_tag(after) or after - records.text == records.size):
        at = after
    return at - records.text


@cython.cfunc
@cython.nogil
def is_numbered_in_order(records: RecordsPtr, record: GameRecordPtr) -> Flag:
    """Without tags, other numbers may mean side lines, columns, or a start at a diagram."""
    record.token_count = game_records.tokens_since(records, record)
    cursor: Cursor = cursors.main_line(records, record)
    ply: Count = 2
    while cursors.next_token(address(cursor)):
        if cursor.token.kind == TokenKind.MOVE:
            if cursor.token.number and 2 * cursor.token.number + cursor.token.numbering != ply:
                return False
            if ply == 2 and cursor.token.written.origin_rank in (2, 3):
                return False  # perhaps two moves without a space, as e4e5
            ply += 1
    return True


@cython.cfunc
@cython.nogil
def end_as_tag(scan: ScanPtr) -> Flag:
    """Under [Result "0-0"], the same after the moves is that result, and not castling."""
    records: RecordsPtr = scan.records
    stated: Span = game_records.tag_value(records, scan.record, KnownTag.RESULT)
    token: TokenPtr = last_token(scan)
    if token.end - token.start != stated.size or memcmp(
        records.text + token.start, stated.text, stated.size
    ):
        return token.kind != TokenKind.COMMENT
    scan.record.written_result, scan.record.moves_end = scan.record.tag_result, token.start
    records.tokens.size -= sizeof(Token)
    return token.kind == TokenKind.NAG or (token.kind == TokenKind.MOVE and not token.number)


@cython.cfunc
@cython.nogil
def scan_last_comments(scan: ScanPtr, at: Text) -> Text:
    """After the result. Returns where they end."""
    while bytescan.skip_spaces(at)[0] in b"{;":
        start: Text = bytescan.skip_spaces(at)
        if start[0] == ord(";"):
            at = signs.scan_line_comment(scan, start)
        else:
            at = comment_end(start)
            if at != NULL:
                text: Text = scan.records.text
                game_records.add_token(
                    scan.records, TokenKind.COMMENT, start + 1 - text, at - text, 0
                )
                at += 1
        if at == NULL:
            break
    return at


@cython.cfunc
@cython.nogil
def begins_line_of_moves(scan: ScanPtr, at: Text, is_numbered: Flag) -> Flag:
    if not bytescan.is_line_end(at[-1]) or (is_numbered and memcmp(at, b"1.", 2)):
        return False
    if is_numbered:
        at += 2 + (at[2] == ord(" "))
    eight: uint64_t = bytescan.load_eight(at)
    space: uint64_t = bytescan.first_below(eight, 33)
    slot: SlotPtr = word_table.slot_for(scan.table, eight & ((space & -space) >> 7) - 1)
    return space and slot.word and slot.written.form <= WrittenForm.FROM_SQUARE


def finish_game(scan: ScanPtr, at: Text) -> Flag:
    """At the result, if there is one. Makes sure that what follows is another game."""
    records: RecordsPtr = scan.records
    record: GameRecordPtr = scan.record
    record.letters = scan.letters
    if (
        scan.depth
        or scan.number
        or not (scan.has_moves or (record.tag_count and record.written_result))
    ):
        return False
    if scan.has_long_moves and game_records.tokens_since(records, record) > MOST_SPELLINGS:
        return False
    if at[0] == ord("*") and not record.tag_count and not bytescan.is_space(at[-1]):
        return False  # perhaps the mark of a footnote
    while not record.written_result and bytescan.is_space(at[-1]):
        at -= 1
    record.moves_end = at - records.text
    record.end = record.result_end = record.moves_end + scan.result_size
    if records.text[record.end] > 32 or not (
        record.tag_count or is_numbered_in_order(records, record)
    ):
        return False
    if record.tag_count and record.written_result:
        at = scan_last_comments(scan, records.text + record.end)
        if at == NULL:
            return False
        record.end = at - records.text
    elif scan.may_end_as_tag and not end_as_tag(scan):
        return False
    following: Place = skip_to_game(records, record.end)
    at = records.text + following
    if following == records.size or tag_lines.begins_tag_line(at):
        return True
    if record.tag_count:
        return (
            scan.result_size
            and record.end == record.result_end
            and begins_line_of_moves(scan, at, True)
        )
    if record.written_result:
        return begins_line_of_moves(scan, at, at[0] == ord("1"))
    cursor: Cursor = cursors.main_line(records, record)
    plies: Count = 0
    while plies < 2 and cursors.next_token(address(cursor)):
        plies += cursor.token.kind == TokenKind.MOVE
    return plies == 2 and begins_line_of_moves(scan, at, True)
