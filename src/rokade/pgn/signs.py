"""The fast lane's steps for all that is no plain move: glyphs, brackets, results and odd words."""

import cython
from cython import NULL, declare, sizeof
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag, Size, Text
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.model import records as game_records
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tokens import Place, Token, TokenKind, TokenPtr
from cython.cimports.rokade.notation.packed_move import Mark
from cython.cimports.rokade.pgn import word_table
from cython.cimports.rokade.pgn.scan import ScanPtr, add_move, last_token
from cython.cimports.rokade.pgn.word_table import LONGEST_ENTRY, EntryPtr, SignKind, SlotPtr

from rokade import limits

DEEPEST = declare(Count, limits.MAX_DEPTH)
MOST_SPELLINGS = declare(Count, limits.MAX_SPELLINGS)


@cython.cfunc
@cython.nogil
def scan_nag(records: RecordsPtr, at: Text) -> Text:
    end: Text = at + 1
    nag: Count = 1 if at[0] == ord("!") else 2
    if at[0] == ord("$"):
        while bytescan.is_digit(end[0]):
            end += 1
        nag = tags.whole_number(Span(at + 1, end - at - 1))
    elif end[0] in b"!?":
        nag += 2 if end[0] == at[0] else 4
        end += 1
    if not 0 <= nag < 1000:
        return NULL
    game_records.add_token(records, TokenKind.NAG, at - records.text, end - records.text, nag)
    return end


@cython.cfunc
@cython.nogil
def looks_like_figure(at: Text) -> Flag:
    """In brackets, 1.00 is a time or an evaluation sooner than castling."""
    while bytescan.is_digit(at[0]):
        at += 1
    return at[0] == ord(".") and at[1] == ord("0") and at[2] == ord("0")


def scan_line_comment(scan: ScanPtr, at: Text) -> Text:
    """Without tags, and in the cell of a table, a semicolon may be a separator."""
    if not (scan.has_moves and scan.record.tag_count) or scan.records.is_table:
        return NULL
    end: Text = bytescan.line_end(at)
    while bytescan.is_space(end[-1]):
        end -= 1
    game_records.add_token(
        scan.records, TokenKind.COMMENT, at + 1 - scan.records.text, end - scan.records.text, 0
    )
    return end


@cython.cfunc
@cython.nogil
def takes_signs(scan: ScanPtr) -> Flag:
    """Before its first move, only tags tell a game from a line of prose."""
    return scan.has_moves or scan.depth or scan.record.tag_count


@cython.cfunc
@cython.nogil
def is_plainly_glyph(at: Text, size: Size) -> Flag:
    """An equals sign may also begin a promotion, or a line that is only drawn."""
    after: Text = bytescan.skip_spaces(at + size)
    if at[0] != ord("=") or size > 1:
        return True
    if after[0] in b"=*+-" or after[0] > 127:
        return False
    may_be_promotion: Flag = bytescan.is_letter(after[0]) and (after[1] in b"-:*" or after[1] > 127)
    return not may_be_promotion or after[0] == ord("O")


@cython.cfunc
@cython.nogil
def add_en_passant(scan: ScanPtr, entry: EntryPtr, end: Place) -> Flag:
    if not scan.has_moves or scan.number:
        return False
    move: TokenPtr = last_token(scan)
    checks: Count = Mark.CHECK | Mark.DOUBLE | Mark.MATE
    if move.kind != TokenKind.MOVE or move.written.form or move.written.promotion:
        return False
    if move.written.marks & Mark.EN_PASSANT or (
        move.written.marks & checks and entry.written.marks & checks
    ):
        return False
    move.written.marks |= entry.written.marks & (checks | Mark.EN_PASSANT)
    move.end = end
    return True


def scan_result(scan: ScanPtr, at: Text, size: Size, result: Count) -> Size:
    """In a variation it is a remark. In the main line it is left for `finish_game`."""
    if not scan.depth:
        scan.record.written_result, scan.result_size = result, size
        return 0
    if not scan.has_moves or scan.number or bytescan.skip_spaces(at + size)[0] not in b"){":
        return 0
    place: Place = at - scan.records.text
    game_records.add_token(scan.records, TokenKind.COMMENT, place, place + size, 0)
    return size


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def scan_other_word(scan: ScanPtr, at: Text, size: Size) -> Size:
    records: RecordsPtr = scan.records
    entry: EntryPtr = word_table.look_up(scan.table, at, size)
    place: Place = at - records.text
    if (
        entry.kind == SignKind.MOVE_SIGN
        and game_records.tokens_since(records, scan.record) < MOST_SPELLINGS
    ):
        add_move(scan, entry.written, at, entry.size)
        scan.has_long_moves = True
    elif entry.kind == SignKind.GLYPH_SIGN and takes_signs(scan) and is_plainly_glyph(at, size):
        game_records.add_token(records, TokenKind.NAG, place, place + size, entry.number)
    elif entry.kind == SignKind.RESULT_SIGN:
        return scan_result(scan, at, size, entry.number)
    elif entry.kind != SignKind.EN_PASSANT_SIGN or not add_en_passant(scan, entry, place + size):
        return 0
    return entry.size


@cython.cfunc
@cython.inline
@cython.nogil
def is_no_break_space(at: Text) -> Flag:
    return at[0] == 0xC2 and at[1] == 0xA0


def scan_word(scan: ScanPtr, at: Text) -> Size:
    """One that is new, no short move, or touches the next. Returns its size, or 0 to stop."""
    if is_no_break_space(at):
        is_between: Flag = at[2] > 32 and at[2] not in b"[;%" and (scan.number or scan.has_moves)
        return 2 if is_between else 0
    size: Size = 0
    while (
        size <= LONGEST_ENTRY
        and at[size] > 32
        and at[size] not in b"!?(){$;"
        and not is_no_break_space(at + size)
    ):
        size += 1
    # A star at the end may be a capture or a result.
    if not 0 < size <= LONGEST_ENTRY or at[size - 1] == ord("*"):
        return 0
    if size > 8:
        return scan_other_word(scan, at, size)
    word: uint64_t = bytescan.load_eight(at) << 64 - 8 * size >> 64 - 8 * size
    slot: SlotPtr = word_table.slot_for(scan.table, word)
    if not slot.word:
        entry: EntryPtr = word_table.entry_for(scan.table, at, size)
        if scan.table.count - scan.words_before == MOST_SPELLINGS:
            return 0
        is_other: Flag = entry.word[0] != 0 and not entry.needs_tag
        if is_other or not word_table.learn(scan.table, word, at, size):
            return scan_other_word(scan, at, size)
    add_move(scan, slot.written, at, size)
    return size


@cython.cfunc
@cython.nogil
def close_remark(scan: ScanPtr, end: Place) -> Flag:
    """Brackets with only comments in them are one comment."""
    token: TokenPtr = last_token(scan)
    count: Count = 0
    while token.kind == TokenKind.COMMENT:
        token -= 1
        count += 1
    token.kind, token.start, token.end = (
        TokenKind.COMMENT * (token.kind == TokenKind.OPEN),
        token.end,
        end,
    )
    scan.records.tokens.size -= count * sizeof(Token)
    return count and token.kind == TokenKind.COMMENT


@cython.cfunc
@cython.nogil
def scan_bracket(scan: ScanPtr, at: Text) -> Text:
    opens: Flag = at[0] == ord("(")
    place: Place = at - scan.records.text
    scan.depth += 1 if opens else -1
    if not 0 <= scan.depth <= DEEPEST or scan.number:
        return NULL
    if opens and (not scan.has_moves or looks_like_figure(at + 1)):
        return NULL
    if scan.has_moves:
        game_records.add_token(
            scan.records, TokenKind.OPEN if opens else TokenKind.CLOSE, place, place + 1, 0
        )
        scan.record.has_variations |= not opens
    elif not close_remark(scan, place):
        return NULL
    scan.has_moves = not opens
    return at + 1


def scan_sign(scan: ScanPtr, at: Text) -> Text:
    if at[0] in b"$!?":
        return scan_nag(scan.records, at) if takes_signs(scan) else NULL
    if at[0] in b"()":
        return scan_bracket(scan, at)
    return scan_line_comment(scan, at)
