from rokade.buffer cimport Count, Flag
from rokade.engine.bitboards cimport Bitboard
from rokade.engine.boards cimport Position, PositionPtr, Variant
from rokade.engine.move_bits cimport Move
from rokade.engine.piece_types cimport Color

cdef enum Winner:
    NOBODY_YET = 0
    WHITE_HAS_WON
    BLACK_HAS_WON
    NEITHER

ctypedef struct Rules:
    Position start
    Count kings  # a bit for each colour that has one king, which can be checked
    Count ending  # that `winner` stands for
    Flag must_capture  # then pawns may also become kings, and a stalemated side has won
    Flag forbids_check
    # The pieces that check the king of that colour.
    Bitboard (*checkers)(PositionPtr position, Color color) noexcept nogil
    # What else happens once the pieces have moved. The turn has not passed yet.
    void (*follow_up)(PositionPtr position, Move move) noexcept nogil
    Count (*winner)(PositionPtr position) noexcept nogil  # by the variant's own rule
    Flag (*is_dead)(PositionPtr position) noexcept nogil

ctypedef Rules* RulesPtr

cdef Rules RULES[<int>Variant.VARIANT_COUNT]

cdef Bitboard usual_checkers(PositionPtr position, Color color) noexcept nogil
cdef Flag are_pawns_locked(PositionPtr position) noexcept nogil
cdef void remove(PositionPtr position, Bitboard squares) noexcept nogil
