# What a column's filler is shown: a game, and in the moves table one ply of it.

from libc.stdint cimport int64_t

from rokade.buffer cimport Count, Flag
from rokade.bytescan cimport CString, Span
from rokade.dataset.columns cimport ColumnPtr
from rokade.engine.boards cimport PositionPtr
from rokade.engine.move_bits cimport Move
from rokade.game.clocks_and_evals cimport MoveStatsPtr
from rokade.game.model.cursor cimport Cursor
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr

# What only Python can tell of a game.
ctypedef struct Remarks:
    int64_t offset  # -1 for the row of a table
    CString error_code
    CString error_message
    Count error_ply
    CString pgn  # of a game in prose, whose text alone lacks its emphasis and surroundings

ctypedef Remarks* RemarksPtr

ctypedef struct Row:
    RecordsPtr records
    GameRecordPtr record
    Span source
    Count source_key  # numbers the sources among the rows that are not yet taken
    int64_t game
    RemarksPtr remarks
    MoveStatsPtr stats  # for each ply, if a column asked for them
    Flag with_pgn
    Flag flips  # the board, for Black's moves
    Count argument  # of a column of the games table
    Count ply  # counted from 1
    Move move
    Cursor cursor  # stands on the move
    PositionPtr before
    PositionPtr after
    Count repetitions  # of `after`
    Count balance  # likewise

ctypedef Row* RowPtr

ctypedef void (*Filler)(ColumnPtr column, RowPtr row) noexcept nogil
# For a ply's value that is one small number. It leaves the column to a `Store`, which is faster.
ctypedef Count (*Measure)(RowPtr row, Count argument) noexcept nogil


cdef inline size_t filler(Filler function) noexcept:
    """As a `ColumnSpec` holds it."""
    return <size_t>function

cdef inline size_t measure(Measure function) noexcept:
    return <size_t>function
