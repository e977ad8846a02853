# Where the fast lane is within one game's moves.

from libc.string cimport memcmp

from rokade.buffer cimport Count, Flag, Size, Text, extend
from rokade.bytescan cimport find_byte, is_space
from rokade.engine.bitboards cimport rarely
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr
from rokade.game.model.tokens cimport Place, Token, TokenKind, TokenPtr, fill_token
from rokade.notation.packed_move cimport Letters, PackedMove, letters_of
from rokade.pgn.word_table cimport WordTablePtr
from rokade.pgn.tag_lines cimport follows_tag_name

cdef enum ScanSize:
    ROOM = 1024  # tokens that the hot loop reserves at a time

ctypedef struct Scan:
    RecordsPtr records
    GameRecordPtr record
    WordTablePtr table
    Count words_before
    Count depth
    Count number  # waiting for its move
    Count numbering
    Flag has_moves  # in the line that is being read
    Flag has_long_moves  # which the table of spellings does not count
    Flag may_end_as_tag
    Count result_size
    Letters letters

ctypedef Scan* ScanPtr


cdef inline void fill_move(
    ScanPtr scan, TokenPtr token, PackedMove written, Place start, Size size
) noexcept nogil:
    fill_token(token, TokenKind.MOVE, start, start + size, scan.number)
    token.written = written
    token.numbering = scan.numbering
    scan.letters |= letters_of(&written)
    scan.number = scan.numbering = 0
    scan.has_moves = True

cdef inline void add_move(ScanPtr scan, PackedMove written, Text at, Size size) noexcept nogil:
    cdef TokenPtr token = <TokenPtr>extend(&scan.records.tokens, sizeof(Token))
    fill_move(scan, token, written, at - scan.records.text, size)

cdef inline TokenPtr last_token(ScanPtr scan) noexcept nogil:
    """The game must have one."""
    return <TokenPtr>(scan.records.tokens.data + scan.records.tokens.size) - 1

cdef inline Flag follows_unplayed(Text brace, Text quote) noexcept nogil:
    """Such a comment holds a fault, which the text reader finds."""
    while is_space(quote[-1]):
        quote -= 1
    return quote - brace > 10 and memcmp(quote - 10, b"[%unplayed", 10) == 0

cdef inline Text comment_end(Text at) noexcept nogil:
    """The closing brace, or NULL."""
    cdef Text close = find_byte(at + 1, c'}', c'{', c'"', 1)
    # A tag at the start of a line may mean that the comment was never closed.
    while rarely(close[0] != c'}'):
        if close[0] != c'"' or follows_tag_name(close) or follows_unplayed(at, close):
            return NULL
        close = find_byte(close + 1, c'}', c'{', c'"', 1)
    return close
