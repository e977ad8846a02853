cimport cython

@cython.final
cdef class Mention:
    cdef public Py_ssize_t index, start, end, head, number, ply, depth, breaks, cue_distance
    cdef public bint is_on_own_line, opens_sentence
    cdef public str text, cue, next_word, reason
    cdef public tuple sides
    cdef public list signs, endings
    cdef public Mention previous, following
    cdef public object written, labels, closing, position
