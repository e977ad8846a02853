from rokade.engine.types cimport Position, PositionPtr

cdef PositionPtr position_in(object snapshot) except NULL
cdef object snapshot_of(PositionPtr position)
