from rokade.engine.moves cimport find_move
from rokade.engine.types cimport *
from rokade.notation.written cimport *

cdef Bitboard ORIGINS[9][9]  # by the file and rank that are given

cdef Move resolve_unusual(
    PositionPtr position, WrittenPtr written, LetteringPtr lettering
) noexcept nogil


cdef inline Move resolve(
    PositionPtr position, WrittenPtr written, LetteringPtr lettering
) noexcept nogil:
    """The legal move that `written` means, else `NO_MOVE` or `AMBIGUOUS`. Marks play no part."""
    cdef Piece piece = lettering.pieces[written.letter]
    if written.form | written.promotion | ((piece == PAWN) & (written.origin_file == ANY_LINE)):
        return resolve_unusual(position, written, lettering)
    cdef Bitboard origins = ORIGINS[written.origin_file][written.origin_rank]
    return find_move(position, piece, origins, written.target, NO_PIECE)


cdef Move resolve_as_castling(
    PositionPtr position, WrittenPtr written, LetteringPtr lettering
) noexcept nogil
