cimport cython

@cython.final
cdef class Token:
    cdef readonly str kind, text
    cdef readonly Py_ssize_t start, end
