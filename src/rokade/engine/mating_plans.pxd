from libc.stdint cimport uint8_t

from rokade.buffer cimport Count, Flag
from rokade.engine.bitboards cimport Bitboard, Square
from rokade.engine.boards cimport PositionPtr
from rokade.engine.piece_types cimport Color, Piece

cdef enum PlanSize:
    MOST_POSTS = 11  # two kings, the piece that checks, and a blocker on every side
    FAR = 24  # stands for the distance to where a piece cannot go

# A square that some piece has to reach, and how far each kind of piece is from it.
ctypedef struct Post:
    Square square
    Color color
    uint8_t distances[7][64]

ctypedef Post* PostPtr

# A mate to steer for. Without posts, any will do.
ctypedef struct Plan:
    Color winner
    Count post_count
    Post posts[<int>MOST_POSTS]

ctypedef Plan* PlanPtr

ctypedef struct Pattern:
    Square king  # the loser's
    Square helper  # the winner's king, or NO_SQUARE
    Square checker
    Piece piece
    Bitboard blocked
    Count cost

ctypedef Pattern* PatternPtr


cdef Flag make_plan(PlanPtr plan, PositionPtr position, Color winner, Count attempt) noexcept nogil
cdef Count distance_to_mate(PlanPtr plan, PositionPtr position) noexcept nogil
