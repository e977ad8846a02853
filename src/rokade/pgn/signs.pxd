from rokade.buffer cimport Count, Size, Text
from rokade.pgn.scan cimport ScanPtr

cdef Text scan_line_comment(ScanPtr scan, Text at) noexcept nogil
cdef Size scan_result(ScanPtr scan, Text at, Size size, Count result) noexcept nogil
cdef Size scan_word(ScanPtr scan, Text at) except -1 nogil
cdef Text scan_sign(ScanPtr scan, Text at) noexcept nogil
