from rokade.buffer cimport Count
from rokade.engine.boards cimport Position
from rokade.engine.move_bits cimport Move
from rokade.game.model.tokens cimport Place
from rokade.notation.packed_move cimport PackedMove

# Everything that can be wrong with a game. `findings.py` gives each its code and reason.
cdef enum Cause:
    NO_CAUSE = 0
    ILLEGAL_MOVE
    KINGS_IN_CENTRE
    AMBIGUOUS_MOVE
    UNCLEAR_LANGUAGE
    NULL_IN_MAIN_LINE
    MIXED_LANGUAGE
    FOREIGN_LETTER
    BAD_FEN
    UNKNOWN_WORD
    BAD_TAG
    STRAY_BRACKET
    NOT_JSON
    BAD_ROW
    FORMULA_WITHOUT_VALUE
    CELL_CUT_SHORT
    VARIATION_WITHOUT_MOVE
    MOVES_AFTER_RESULT
    NO_START_POSITION
    UNCLOSED_COMMENT
    UNCLOSED_VARIATION
    SET_ASIDE
    NOT_KEPT
    LIMIT_GAME_SIZE
    LIMIT_DEPTH
    LIMIT_WORD_LENGTH
    LIMIT_SPELLINGS
    LIMIT_LOOSE_WORDS
    LIMIT_DIAGNOSTICS
    FALSE_CHECK  # the first of the warnings
    FALSE_MATE
    FALSE_DOUBLE_CHECK
    FALSE_CAPTURE
    FALSE_EN_PASSANT
    WRONG_PIECE_CAPTURED
    WRONG_NUMBER
    RESULT_AGAINST_BOARD
    NOT_STALEMATE
    RESULT_AGAINST_TAG
    RESULT_AGAINST_WORDS
    UNKNOWN_RESULT
    PLAY_AFTER_DRAW
    WIN_WITHOUT_MATERIAL
    RESIGNED_TO_NOTHING
    DRAW_WITH_MATERIAL
    NO_REPETITION
    NO_FIFTY_MOVES
    UNSUPPORTED_VARIANT
    LOWER_CASE_PIECE
    BRACE_IN_COMMENT
    DUPLICATE_TAG
    STRAY_TEXT
    PROSE
    OTHER_MOVE
    EARLIER_END
    LATER_END
    OTHER_GAME
    MOVES_OUTSIDE
    QUOTED_LINE
    LONE_LETTER
    SHARED_LETTERS
    STALE_CASTLING
    AMBIGUOUS_DATE
    IMPOSSIBLE_DATE
    IMPOSSIBLE_RATING
    MISSING_TAG
    MISSING_RESULT
    NOT_CANONICAL
    CAUSE_COUNT


# A cause at a place in a game.
ctypedef struct Finding:
    Position position  # before the move; zero if the finding is not at a point in the play
    PackedMove written
    Move move
    Place start
    Place end
    Cause cause
    Count ply
    Count numbered_ply  # twice the move's number, plus one for Black
    Count detail
    Count language  # counted from 1, if it is not that of the game

ctypedef Finding* FindingPtr


cdef inline bint is_error(Cause cause) noexcept nogil:
    return cause < Cause.FALSE_CHECK
