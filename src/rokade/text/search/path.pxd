cimport cython

from rokade.engine.move_bits cimport Move
from rokade.text.search.clues cimport Clues, Emphasis
from rokade.text.search.mention cimport Mention

@cython.final
@cython.trashcan(True)
cdef class Path:
    cdef public Path parent
    cdef readonly Path beginning  # of its last game, without a move; its parent ends those before
    cdef readonly object fen, letters  # of a beginning
    cdef Emphasis emphasis  # likewise
    cdef bint is_narrated  # likewise: its first run follows words on their line
    cdef readonly Mention mention
    cdef readonly object position  # None after a fault that leaves no board, and in a fragment
    cdef readonly Move move  # 0 there, and at a fault
    cdef readonly int language  # its place among those of the game's letters
    cdef readonly int ply  # of the next move, as the text numbers it
    cdef readonly int games, length, run  # how many games; moves in the last, and since a note
    cdef bint is_followed  # by a legal move that looks played, with no word about it
    cdef readonly Clues clues, leaving, ending  # of its last step, of a note next, of the end next
    cdef readonly double score, standing, final  # with each of those
    cdef readonly tuple rivals  # that it has beaten by less than the margin

    cdef Path step(self, Mention mention, Move move, object position, Py_ssize_t ply, bint in_run)
