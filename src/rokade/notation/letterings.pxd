# What the letters of a move mean in each language.

from libc.stdint cimport uint64_t, uint8_t

from rokade.buffer cimport Count, Flag
from rokade.engine.bitboards cimport bit
from rokade.notation.packed_move cimport LETTER_COUNT, Letter, Letters

cdef enum LanguageRow:
    ANY_LANGUAGE = -1
    MAX_LANGUAGES = 64  # a set of them is one word

ctypedef uint64_t Languages

ctypedef struct Lettering:
    Letters letters
    uint8_t pieces[<int>LETTER_COUNT]

ctypedef Lettering* LetteringPtr

cdef Lettering LETTERINGS[<int>MAX_LANGUAGES]
cdef Count LANGUAGE_COUNT
cdef Count ENGLISH
cdef Count DUTCH


cdef inline Letters alphabetic(Letters letters) noexcept nogil:
    return letters & bit(Letter.FIRST_FIGURINE) - 1

cdef Flag fits(Count language, Letters letters) noexcept nogil
cdef Count usual_language(Letters letters) noexcept nogil
cdef Flag passes_for_another(Count language, Count pieces) noexcept nogil
cdef Languages distinct_languages(Letters letters) noexcept nogil
