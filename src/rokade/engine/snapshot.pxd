from rokade.engine.boards cimport PositionPtr

cdef PositionPtr position_in(object snapshot) except NULL
cdef object snapshot_of(PositionPtr position)
