from rokade.buffer cimport Count, Flag
from rokade.game.records cimport RecordsPtr
from rokade.game.scores cimport ScorePtr
from rokade.game.tokens cimport Place
from rokade.notation.written cimport Letters
from rokade.pgn.spellings cimport SpellingsPtr

cdef enum FastLaneSize:
    MAX_FAST_TAGS = 256

# Where the scanner is within one game's moves.
ctypedef struct Scan:
    RecordsPtr records
    ScorePtr score
    SpellingsPtr spellings
    Count spellings_before
    Count depth
    Count number  # waiting for its move
    Count numbering
    Flag has_moves  # in the line that is being read
    Letters letters

ctypedef Scan* ScanPtr

cdef Flag scan_game(RecordsPtr records, ScorePtr score, SpellingsPtr spellings) except -1 nogil
cdef Place skip_to_game(RecordsPtr records, Place place) noexcept nogil
