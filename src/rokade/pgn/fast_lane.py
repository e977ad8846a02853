"""Reads well-formed PGN. At anything else it gives up, and the Lark lane reads the whole game.

Each step takes the place to read from and returns the place after it, or NULL to give up. The
zero bytes after a block stop every step, so none needs to watch for the block's end.
"""

import cython
from cython import NULL, address, declare
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp, strlen
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Byte, Count, Flag, Size, Text, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine import bitboards
from cython.cimports.rokade.engine.bitboards import Bitboard, BitboardPtr, bit, rarely
from cython.cimports.rokade.game import cursor as cursors, outcomes, records as game_records, tags
from cython.cimports.rokade.game.cursor import Cursor
from cython.cimports.rokade.game.outcomes import Result
from cython.cimports.rokade.game.records import RecordsPtr
from cython.cimports.rokade.game.scores import ScorePtr
from cython.cimports.rokade.game.tag_names import KnownTag, Tag, TagPtr
from cython.cimports.rokade.game.tokens import NumberStyle, Place, TokenKind, TokenPtr
from cython.cimports.rokade.notation import written as written_moves
from cython.cimports.rokade.pgn import spellings as spelling_table
from cython.cimports.rokade.pgn.fast_lane import MAX_FAST_TAGS, Scan, ScanPtr
from cython.cimports.rokade.pgn.spellings import SlotPtr, SpellingsPtr

from rokade import limits
from rokade.game.boundaries import LONGEST_TAG_NAME

LONGEST_NAME = declare(Size, LONGEST_TAG_NAME)
DEEPEST = declare(Count, limits.MAX_DEPTH)
MOST_SPELLINGS = declare(Count, limits.MAX_SPELLINGS)


@cython.cfunc
@cython.inline
@cython.nogil
def skip_spaces(at: Text) -> Text:
    while bytescan.is_space(at[0]):
        at += 1
    return at


def skip_to_game(records: RecordsPtr, place: Place) -> Place:
    """Passes over white space and byte-order marks."""
    at: Text = skip_spaces(records.text + place)
    while memcmp(at, b"\xef\xbb\xbf", 3) == 0:
        at = skip_spaces(at + 3)
    return at - records.text


@cython.cfunc
@cython.inline
@cython.nogil
def is_name_part(byte: Byte) -> Flag:
    return bytescan.is_letter(byte) or bytescan.is_digit(byte) or byte == ord("_")


@cython.cfunc
@cython.inline
@cython.nogil
def name_end(at: Text) -> Text:
    while is_name_part(at[0]):
        at += 1
    return at


@cython.cfunc
@cython.nogil
def begins_tag(at: Text) -> Flag:
    if at[0] != ord("[") or not (bytescan.is_letter(at[1]) or bytescan.is_digit(at[1])):
        return False
    end: Text = name_end(at + 1)
    return end - (at + 1) <= LONGEST_NAME and memcmp(end, b' "', 2) == 0


@cython.cfunc
@cython.nogil
def repeats_name(records: RecordsPtr, score: ScorePtr, name: Span) -> Flag:
    index: Count
    for index in range(score.tag_count):
        tag: TagPtr = game_records.tag_at(records, score, index)
        if tags.same_name(name, game_records.span_of(records, tag.name, tag.name_end)):
            return True
    return False


@cython.cfunc
@cython.inline
@cython.nogil
def scan_tag(records: RecordsPtr, score: ScorePtr, at: Text, others: BitboardPtr) -> Text:
    """`others` has a bit for each unknown name so far, which spares most searches for a repeat."""
    name: Span = Span(at + 1, bytescan.find_byte(at + 1, ord('"'), ord('"'), ord('"'), 33) - at - 1)
    value: Text = name.text + name.size + 2
    if memcmp(value - 2, b' "', 2) != 0 or score.tag_count == MAX_FAST_TAGS:
        return NULL
    known: Count = tags.known_tag(name)
    if known != KnownTag.OTHER_TAG:
        if score.known_tags[known]:
            return NULL
    elif not begins_tag(at) or (
        others[0] & bit(tags.name_hash(name) & 63) and repeats_name(records, score, name)
    ):
        return NULL
    else:
        others[0] |= bit(tags.name_hash(name) & 63)
    at = bytescan.find_byte(value, ord('"'), ord("\\"), ord("\\"), 32)
    while at[0] == ord("\\") and at[1] >= 32:
        at = bytescan.find_byte(at + 2, ord('"'), ord("\\"), ord("\\"), 32)
    if at[0] != ord('"') or at[1] != ord("]"):
        return NULL
    text: Text = records.text
    game_records.add_tag(
        records, score, Tag(name.text - text, value - 2 - text, value - text, at - text, known)
    )
    return at + 2


@cython.cfunc
@cython.nogil
def result_at(at: Text) -> Count:
    result: Count
    for result in range(Result.WHITE_WINS, Result.UNFINISHED + 1):
        if at[0] == outcomes.result_text(result)[0] and not memcmp(
            at, outcomes.result_text(result), strlen(outcomes.result_text(result))
        ):
            return result
    return Result.NO_RESULT


@cython.cfunc
@cython.nogil
def scan_tags(records: RecordsPtr, score: ScorePtr, at: Text) -> Text:
    others: Bitboard = 0
    while at[0] == ord("["):
        at = scan_tag(records, score, at, address(others))
        if at == NULL:
            return at
        at = skip_spaces(at)
    value: Span = game_records.tag_value(records, score, KnownTag.RESULT)
    if not tags.is_unknown(value):
        score.tag_result = result_at(value.text)
        if not score.tag_result or not bytescan.reads_as(
            value, outcomes.result_text(score.tag_result)
        ):
            return NULL
    return at


@cython.cfunc
@cython.nogil
def follows_tag_name(quote: Text) -> Flag:
    """Within a comment, whose opening brace stops the search."""
    at: Text = quote - 1
    while at[0] == ord(" ") or is_name_part(at[0]):
        at -= 1
    return at[0] == ord("[") and begins_tag(at) and bytescan.is_line_end(at[-1])


@cython.cfunc
@cython.inline
@cython.nogil
def comment_end(at: Text) -> Text:
    """The closing brace, or NULL."""
    close: Text = bytescan.find_byte(at + 1, ord("}"), ord("{"), ord('"'), 1)
    # A tag at the start of a line may mean that the comment was never closed.
    while rarely(close[0] != ord("}")):
        if close[0] != ord('"') or follows_tag_name(close):
            return NULL
        close = bytescan.find_byte(close + 1, ord("}"), ord("{"), ord('"'), 1)
    return close


@cython.cfunc
@cython.nogil
def may_hold_game(at: Text, close: Text) -> Flag:
    """Among games without tags, a comment that seems to run on may never have been closed."""
    while at < close:
        at += 1
        if bytescan.is_line_end(at[-1]) and at[0] == ord("1"):
            return True
    return False


@cython.cfunc
@cython.inline
@cython.nogil
def scan_number(scan: ScanPtr, at: Text) -> Text:
    number: Count = at[0] - ord("0")
    at += 1
    while bytescan.is_digit(at[0]) and number < 1000:
        number = 10 * number + at[0] - ord("0")
        at += 1
    if rarely(at[0] ^ ord(".") | scan.number):
        return NULL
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
@cython.inline
@cython.nogil
def add_move(scan: ScanPtr, slot: SlotPtr, at: Text, size: Size) -> Void:
    start: Place = at - scan.records.text
    token: TokenPtr = game_records.add_token(
        scan.records, TokenKind.MOVE, start, start + size, scan.number
    )
    token.written = slot.written
    token.numbering = scan.numbering
    scan.letters |= written_moves.letters_of(address(slot.written))
    scan.number = scan.numbering = 0
    scan.has_moves = True


@cython.cfunc
@cython.inline
@cython.nogil
def scan_plain_moves(shared: ScanPtr, at: Text) -> Text:
    """The hot loop: numbers, known spellings and comments, each followed by a space.

    It steps over a space by a branch and not by arithmetic, so that the processor can start on
    the next word before this one is looked up.
    """
    own: Scan = shared[0]  # a copy can stay in registers
    scan: ScanPtr = address(own)
    text: Text = scan.records.text
    after: Text
    while True:
        if ord("1") <= at[0] <= ord("9"):
            after = scan_number(scan, at)
            if after == NULL:
                break
            at = after
        eight: uint64_t = bytescan.load_eight(at)
        space: uint64_t = bytescan.first_below(eight, 33)
        slot: SlotPtr = spelling_table.slot_for(scan.spellings, eight & ((space & -space) >> 7) - 1)
        if space and slot.word:
            add_move(scan, slot, at, bitboards.lowest_bit(space) >> 3)
            at += bitboards.lowest_bit(space) >> 3
            if rarely(not bytescan.is_space(at[0])):
                break
            at += 1
        elif bytescan.is_space(at[0]):
            at += 1
        elif at[0] != ord("{"):
            break
        if at[0] == ord("{"):
            after = comment_end(at)
            if after == NULL or (not scan.score.tag_count and may_hold_game(at, after)):
                break
            game_records.add_token(scan.records, TokenKind.COMMENT, at + 1 - text, after - text, 0)
            at = after + 1
            if at[0] == ord(" "):
                at += 1
    shared[0] = own
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def scan_word(scan: ScanPtr, at: Text) -> Size:
    """A move that is new, or that touches the next token. Returns its size, or 0 to give up."""
    size: Size = 0
    while size <= 8 and at[size] > 32 and at[size] not in b"!?(){$;":
        size += 1
    # A star at the end may be a capture or a result.
    if not 0 < size <= 8 or at[size - 1] == ord("*"):
        return 0
    word: uint64_t = bytescan.load_eight(at) << 64 - 8 * size >> 64 - 8 * size
    slot: SlotPtr = spelling_table.slot_for(scan.spellings, word)
    if not slot.word and (
        scan.spellings.count - scan.spellings_before == MOST_SPELLINGS
        or not spelling_table.learn(scan.spellings, word, at, size)
    ):
        return 0
    add_move(scan, slot, at, size)
    return size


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


@cython.cfunc
@cython.nogil
def scan_bracket(scan: ScanPtr, at: Text) -> Text:
    opens: Flag = at[0] == ord("(")
    place: Place = at - scan.records.text
    scan.depth += 1 if opens else -1
    # Brackets with no move in them are a remark, such as "(!)".
    if not 0 <= scan.depth <= DEEPEST or scan.number or not scan.has_moves:
        return NULL
    if opens and looks_like_figure(at + 1):
        return NULL
    game_records.add_token(
        scan.records, TokenKind.OPEN if opens else TokenKind.CLOSE, place, place + 1, 0
    )
    scan.has_moves = not opens
    scan.score.has_variations = True
    return at + 1


@cython.cfunc
@cython.nogil
def scan_line_comment(scan: ScanPtr, at: Text) -> Text:
    """Without tags, a semicolon may be a separator."""
    if not (scan.has_moves and scan.score.tag_count):
        return NULL
    end: Text = bytescan.find_byte(at, ord("\n"), ord("\r"), ord("\r"), 1)
    game_records.add_token(
        scan.records, TokenKind.COMMENT, at + 1 - scan.records.text, end - scan.records.text, 0
    )
    return end


@cython.cfunc
@cython.nogil
def scan_sign(scan: ScanPtr, at: Text) -> Text:
    if at[0] in b"$!?":
        return scan_nag(scan.records, at) if scan.has_moves else NULL
    if at[0] in b"()":
        return scan_bracket(scan, at)
    return scan_line_comment(scan, at)


@cython.cfunc
@cython.nogil
def is_numbered_in_order(records: RecordsPtr, score: ScorePtr) -> Flag:
    """Without tags, other numbers may mean side lines, columns, or a start at a diagram."""
    score.token_count = game_records.tokens_since(records, score)
    cursor: Cursor = cursors.main_line(records, score)
    ply: Count = 2
    while cursors.next_token(address(cursor)):
        if cursor.token.kind == TokenKind.MOVE:
            if cursor.token.number and 2 * cursor.token.number + cursor.token.numbering != ply:
                return False
            ply += 1
    return True


@cython.cfunc
@cython.nogil
def finish_game(scan: ScanPtr, at: Text) -> Flag:
    """Reads the result, if there is one, and makes sure that what follows is another game."""
    records: RecordsPtr = scan.records
    score: ScorePtr = scan.score
    score.letters = scan.letters
    score.written_result = result_at(at)
    if score.written_result:
        score.moves_end = at - records.text
        score.end = score.moves_end + strlen(outcomes.result_text(score.written_result))
    else:
        while at > records.text and bytescan.is_space(at[-1]):
            at -= 1
        score.end = score.moves_end = at - records.text
    score.result_end = score.end
    if (
        scan.depth
        or scan.number
        or not (scan.has_moves or (score.tag_count and score.written_result))
    ):
        return False
    if records.text[score.end] > 32 or not (
        score.tag_count or is_numbered_in_order(records, score)
    ):
        return False
    following: Place = skip_to_game(records, score.end)
    at = records.text + following
    if following == records.size or begins_tag(at):
        return True
    return score.written_result and begins_with_first_move(scan, at)


@cython.cfunc
@cython.nogil
def begins_with_first_move(scan: ScanPtr, at: Text) -> Flag:
    if at[0] != ord("1") or at[1] != ord(".") or not bytescan.is_line_end(at[-1]):
        return False
    at += 2 + (at[2] == ord(" "))
    eight: uint64_t = bytescan.load_eight(at)
    space: uint64_t = bytescan.first_below(eight, 33)
    return (
        space
        and spelling_table.slot_for(scan.spellings, eight & ((space & -space) >> 7) - 1).word != 0
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def scan_once(records: RecordsPtr, score: ScorePtr, spellings: SpellingsPtr) -> Flag:
    scan: Scan = Scan(records, score, spellings, spellings.count, 0, 0, 0, False, 0)
    at: Text = scan_tags(records, score, records.text + score.start)
    while at != NULL:
        at = scan_plain_moves(address(scan), at)
        if at[0] in b"$!?();":
            at = scan_sign(address(scan), at)
        elif at[0] in b"[\0" or result_at(at):
            return finish_game(address(scan), at)
        else:
            size: Size = scan_word(address(scan), at)
            if not size:
                break
            at += size
    return False


def scan_game(records: RecordsPtr, score: ScorePtr, spellings: SpellingsPtr) -> Flag:
    """Reads the game at `score.start`, or returns false."""
    if spellings.count > 2 * MOST_SPELLINGS:
        spelling_table.forget(spellings)
    was_empty: Flag = spellings.count == 0
    if not scan_once(records, score, spellings):
        return False
    if was_empty or game_records.tokens_since(records, score) <= MOST_SPELLINGS:
        return True
    # Only an empty table counts a game's spellings, and the limit must not depend on other games.
    spelling_table.forget(spellings)
    game_records.drop_score(records, score)
    return scan_once(records, game_records.begin_score(records, score.start), spellings)
