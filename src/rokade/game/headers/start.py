"""The position that a game starts from, and the hash of all that follows from it."""

from cython import address
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine import fen as fens, hashing
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.fen import FenProblem
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.engine.move_bits import MoveBits
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.headers.tags import CHESS960
from cython.cimports.rokade.game.model import cursor as cursors, games, records as game_records
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag


def set_up(position: PositionPtr, records: RecordsPtr, record: GameRecordPtr) -> FenProblem:
    """The game's start position, or what is wrong with its FEN."""
    variant: Count = 0
    if games.has_tag(record, KnownTag.VARIANT):
        variant = tags.read_variant(game_records.tag_value(records, record, KnownTag.VARIANT))
    chess960: Flag = variant == CHESS960
    variant *= variant < CHESS960
    fen: Span = bytescan.trimmed(game_records.tag_value(records, record, KnownTag.FEN))
    if not tags.is_unknown(fen):
        return fens.read_fen(position, fen.text, fen.size, chess960, variant)
    fens.set_start_position(position, variant)
    position.chess960 = chess960
    is_set_up: Flag = games.has_tag(record, KnownTag.FEN) or bytescan.reads_as(
        game_records.tag_value(records, record, KnownTag.SETUP), "1"
    )
    return FenProblem.MISSING if chess960 and is_set_up else FenProblem.OK


def moves_hash(records: RecordsPtr, record: GameRecordPtr, seed: Key) -> Key:
    """Of the start position and the legal main line. With seed 0 it is stored in datasets."""
    value: Key = hashing.mix(record.outcome.start_key ^ seed)
    cursor: Cursor = cursors.main_line(records, record)
    while cursors.next_move(address(cursor)):
        value = hashing.mix(value ^ cursor.token.move & MoveBits.SQUARES_AND_PROMOTION)
    return value
