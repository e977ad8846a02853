# The one way through a game: along one line, token by token. A variation counts as one token.

from rokade.buffer cimport Count, Flag, unlikely
from rokade.engine.move_bits cimport Move, NO_MOVE
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr
from rokade.game.model.tokens cimport TokenKind, TokenPtr

ctypedef struct Cursor:
    TokenPtr token  # the one that it stands on
    TokenPtr following
    TokenPtr end  # of the line; for a variation, its closing bracket

ctypedef Cursor* CursorPtr


cdef inline Cursor main_line(RecordsPtr records, GameRecordPtr record) noexcept nogil:
    """Stands before the first token."""
    cdef TokenPtr first = <TokenPtr>records.tokens.data + record.first_token
    return Cursor(NULL, first, first + record.token_count)

cdef inline Cursor variation_at(CursorPtr cursor) noexcept nogil:
    """`cursor` stands on its opening bracket."""
    return Cursor(NULL, cursor.token + 1, cursor.following - 1)

cdef inline TokenPtr closing_bracket(TokenPtr token, TokenPtr end) noexcept nogil:
    cdef Count depth = 1
    while depth and token + 1 < end:
        token += 1
        depth += (token.kind == TokenKind.OPEN) - (token.kind == TokenKind.CLOSE)
    return token

cdef inline Flag next_in_game(CursorPtr cursor) noexcept nogil:
    """Goes through the variations too, as the text does."""
    if cursor.following >= cursor.end:
        return False
    cursor.token = cursor.following
    cursor.following += 1
    return True

cdef inline Flag next_token(CursorPtr cursor) noexcept nogil:
    if not next_in_game(cursor):
        return False
    if unlikely(cursor.token.kind == TokenKind.OPEN):
        cursor.following = closing_bracket(cursor.token, cursor.end) + 1
    return True

cdef inline Flag next_note(CursorPtr cursor) noexcept nogil:
    """To a comment, NAG or variation before the next move."""
    if cursor.following >= cursor.end or cursor.following.kind in (TokenKind.MOVE, TokenKind.BROKEN):
        return False
    return next_token(cursor)

cdef inline Move next_move(CursorPtr cursor) noexcept nogil:
    """`NO_MOVE` at the end of what replay found legal."""
    while unlikely(next_note(cursor)):
        pass
    return cursor.token.move if next_in_game(cursor) else NO_MOVE

cdef inline Flag stands_before_fault(Cursor cursor) noexcept nogil:
    """The next token is the first that replay did not get through."""
    cdef TokenPtr token = cursor.following
    return token < cursor.end and (
        token.kind == TokenKind.BROKEN or (token.kind == TokenKind.MOVE and not token.move)
    )

cdef inline Flag begins_with_move(Cursor cursor) noexcept nogil:
    """With a legal one, and with no variation before that."""
    while next_note(&cursor):
        if cursor.token.kind == TokenKind.OPEN:
            return False
    return next_move(&cursor) != NO_MOVE
