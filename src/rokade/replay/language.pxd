from rokade.buffer cimport *
from rokade.engine.types cimport *
from rokade.notation.written cimport Letters
from rokade.reading.records cimport TokenPtr
from rokade.replay.state cimport ReplayPtr


cdef Flag fits(Count language, Letters letters) noexcept nogil
cdef Count usual_language(Letters letters) noexcept nogil
cdef Bitboard distinct_readings(Letters letters) noexcept nogil
cdef Count commonest_language(ReplayPtr replay, Count last) noexcept nogil
cdef void use_language(ReplayPtr replay, Count language) noexcept nogil
cdef Letters foreign_letters(ReplayPtr replay, TokenPtr token) noexcept nogil
cdef Count native_move(ReplayPtr replay, Letters foreign) noexcept nogil
