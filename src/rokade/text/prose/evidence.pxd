from rokade.engine.move_bits cimport Move
from rokade.text.prose.mention cimport Mention

cpdef bint is_in_run(Mention mention) except -1
cpdef double look(Mention mention, object emphasis=*) except? -1
cpdef double by_habit(int habit, Mention mention) except? -1
cpdef int false_marks(Mention mention, Move move) except -1
cpdef double fit(Mention mention, Move move) except? -1
cpdef double ending(Mention mention) except? -1
