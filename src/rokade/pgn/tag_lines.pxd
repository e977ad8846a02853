from rokade.buffer cimport Count, Flag, Text
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr

cdef enum TagLinesSize:
    MAX_FAST_TAGS = 256
    LONGEST_ODD_TAG = 4000  # the text reader looks no further for its end

cdef Flag begins_tag(Text at) noexcept nogil
cdef Flag begins_tag_line(Text at) noexcept nogil
cdef Flag follows_tag_name(Text quote) noexcept nogil
cdef Text scan_tags(RecordsPtr records, GameRecordPtr record, Text at) noexcept nogil
