from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.tokens cimport Place
from rokade.pgn.word_table cimport WordTablePtr

cdef enum BareLineSize:
    MOST_WORDS = 5000
    MOST_TITLES = 3
    FEW_PLIES = 4  # the fewest with which a line can open a game
    SOME_PLIES = 8  # the same, after a fault
    ENOUGH_PLIES = 12

cdef Place next_bare_game(RecordsPtr records, WordTablePtr table, Place place) except -1 nogil
