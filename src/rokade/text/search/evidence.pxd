cimport cython

from rokade.text.search.clues cimport Clues
from rokade.text.search.mention cimport Mention

@cython.final
cdef class Emphasis:
    cdef frozenset opening, marks, telling

    cdef bint is_alike(self, Mention mention, Mention other) except -1
    cdef Clues of_labels(self, object labels) except? 0

cdef Clues of_layout(Mention mention) except? 0
cdef Clues of_leaving(Mention mention, Emphasis emphasis) except? 0
cpdef Clues of_ending(Mention mention) except? 0
