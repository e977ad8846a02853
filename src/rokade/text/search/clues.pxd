from libc.stdint cimport uint64_t

cimport cython

from rokade.engine.move_bits cimport Move
from rokade.text.search.mention cimport Mention

# A set of clues, with a bit for each. weights.toml says what they mean.
ctypedef uint64_t Clues

cpdef enum Clue:
    RESUMES, OWN_LINE, IN_SENTENCE, AS_USUAL, IN_BRACKETS, SAME_NUMBER_AGAIN, IN_MID_RUN
    PLAYED_CUE, SIDE_LINE_CUE, WEAK_CUE, CUE_AFTER, SENTENCE_GOES_ON
    MARKED, UNLIKE_THE_OPENING, OTHER_STYLE
    NO_DOTS, UNNUMBERED, MOVE_LEFT_OUT, MISNUMBERED
    AFTER_LONG_NOTE, PASSES_OVER, AFTER_RESULT, AFTER_CLOSING_WORDS
    OPENING_MOVE, ILLEGAL, SLIP, FALSE_MARK, NO_BOARD
    LEAVES_RUN, LEAVES_FOR_SENTENCE
    RESULT, LOOSE_RESULT, MATE_OR_DRAW, ONE_MOVE
    GAME, GAME_SET_OFF, GAME_IN_ONE_RUN, OPENS_LINE, FROM_POSITION, SEEN_POSITION, FRAGMENT
    HEADING, DIAGRAM_WORD, IN_LAST_NOTE, NEAR_LAST_GAME

cdef inline Clues clue(Clue which) noexcept:
    return <Clues>1 << <int>which

cdef inline Clues clue_if(Clue which, bint holds) noexcept:
    return clue(which) if holds else 0

@cython.final
cdef class Emphasis:
    cdef frozenset opening, marks, telling

    cdef bint is_alike(self, Mention mention, Mention other) except -1
    cdef Clues of_labels(self, object labels) except? 0

cdef Clues of_layout(Mention mention) except? 0
cdef bint has_false_mark(Mention mention, Move move) except -1
cdef Clues of_leaving(Mention mention, Emphasis emphasis) except? 0
cpdef Clues of_ending(Mention mention) except? 0
