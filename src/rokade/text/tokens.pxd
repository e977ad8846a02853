cimport cython

@cython.final
@cython.no_gc
cdef class Token:
    cdef readonly str kind, text
    cdef readonly Py_ssize_t start, end
    cdef public object position  # that it is, or that it holds in braces
