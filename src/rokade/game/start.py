"""The position that a game starts from, and the hash of all that follows from it."""

import cython
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.bytescan import Span, reads_as, trimmed
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.fen import FEN_MISSING, FEN_OK, read_fen, set_start_position
from cython.cimports.rokade.engine.hashing import Key, mix
from cython.cimports.rokade.engine.played import SQUARES_AND_PROMOTION
from cython.cimports.rokade.game.cursor import Cursor, main_line, next_move
from cython.cimports.rokade.game.records import RecordsPtr, tag_value
from cython.cimports.rokade.game.scores import ScorePtr
from cython.cimports.rokade.game.tag_names import FEN_TAG, SETUP_TAG, VARIANT_TAG
from cython.cimports.rokade.game.tags import CHESS960, is_unknown, read_variant


def set_up(position: PositionPtr, records: RecordsPtr, score: ScorePtr) -> Count:
    """The game's start position, or what is wrong with its FEN."""
    chess960: Flag = (
        score.known_tags[VARIANT_TAG]
        and read_variant(tag_value(records, score, VARIANT_TAG)) == CHESS960
    )
    fen: Span = trimmed(tag_value(records, score, FEN_TAG))
    if not is_unknown(fen):
        return read_fen(position, fen.text, fen.size, chess960)
    set_start_position(position)
    position.chess960 = chess960
    is_set_up: Flag = score.known_tags[FEN_TAG] or reads_as(
        tag_value(records, score, SETUP_TAG), "1"
    )
    return FEN_MISSING if chess960 and is_set_up else FEN_OK


def moves_hash(records: RecordsPtr, score: ScorePtr, seed: Key) -> Key:
    """Of the start position and the legal main line. With seed 0 it is stored in datasets."""
    value: Key = mix(score.outcome.start_key ^ seed)
    cursor: Cursor = main_line(records, score)
    while next_move(cython.address(cursor)):
        value = mix(value ^ cursor.token.move & SQUARES_AND_PROMOTION)
    return value
