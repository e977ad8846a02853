from libc.stdint cimport int32_t, int64_t

ctypedef const int32_t* SizesPtr
ctypedef const int64_t* NumbersPtr

# A column with a list of numbers in each row, read from row to row.
ctypedef struct NumberLists:
    SizesPtr sizes
    NumbersPtr numbers  # from the current row's first on

ctypedef NumberLists* NumberListsPtr
