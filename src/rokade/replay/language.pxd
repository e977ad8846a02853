from rokade.buffer cimport Count, Flag
from rokade.notation.packed_move cimport Letters
from rokade.replay.state cimport ReplayPtr

cdef Count commonest_language(ReplayPtr replay, Flag usual_only) noexcept nogil
cdef void use_language(ReplayPtr replay, Count language) noexcept nogil
cdef Count native_move(ReplayPtr replay, Letters foreign) noexcept nogil
cdef Flag has_shared_letters(ReplayPtr replay) noexcept nogil
cdef Count language_beside_drops(ReplayPtr replay) noexcept nogil
