cimport cython

@cython.final
cdef class Mention:
    cdef public Py_ssize_t index, start, end, head, number, ply, depth, breaks
    cdef public Py_ssize_t words_on_line, letters_before, letters_through_line
    cdef public bint opens_sentence, has_dots
    cdef public str text, cue, next_word
    cdef public Mention previous, following
    cdef public object written, labels, signs, endings, closing, position

    cdef follow(self, Mention previous, Py_ssize_t number, bint has_dots, bint is_apart)
    cpdef bint is_in_run(self) except -1
    cpdef list run(self, Py_ssize_t most=*)
