from rokade.buffer cimport Object
from rokade.game.model.cursor cimport Cursor
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr
from rokade.game.model.tokens cimport Place

cdef Object unplayed_from(RecordsPtr records, GameRecordPtr record, Cursor cursor, Place end)
