"""Keeps the records of `records.pxd`."""

from cython import address, cast, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Count, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.model.games import GameRecord, GameRecordPtr
from cython.cimports.rokade.game.model.outcomes import Result
from cython.cimports.rokade.game.model.records import RecordsPtr, span_of, tag_at, tokens_since
from cython.cimports.rokade.game.model.tag_names import Tag, TagPtr
from cython.cimports.rokade.game.model.tokens import Place, Token

RESULTS = {
    "1-0": Result.WHITE_WINS,
    "0-1": Result.BLACK_WINS,
    "1/2-1/2": Result.DRAWN,
    "*": Result.UNFINISHED,
}


def begin_record(records: RecordsPtr, start: Place) -> GameRecordPtr:
    """Room for the next game, which counts only after `keep_record`."""
    record: GameRecordPtr = cast(
        GameRecordPtr, buffer.reserve(address(records.games), sizeof(GameRecord))
    )
    memset(record, 0, sizeof(GameRecord))
    record.start = start
    record.first_tag = records.tags.size // sizeof(Tag)
    record.first_token = records.tokens.size // sizeof(Token)
    return record


def keep_record(records: RecordsPtr, record: GameRecordPtr) -> Void:
    record.token_count = tokens_since(records, record)
    records.games.size += sizeof(GameRecord)


def drop_record(records: RecordsPtr, record: GameRecordPtr) -> Void:
    records.tags.size = record.first_tag * sizeof(Tag)
    records.tokens.size = record.first_token * sizeof(Token)


def place_of_name(records: RecordsPtr, record: GameRecordPtr, name: Span) -> Count:
    """Among the game's tags, or -1."""
    index: Count
    for index in range(record.tag_count):
        tag: TagPtr = tag_at(records, record, index)
        if tags.same_name(name, span_of(records, tag.name, tag.name_end)):
            return index
    return -1


def release_records(records: RecordsPtr) -> Void:
    buffer.release(address(records.games))
    buffer.release(address(records.tags))
    buffer.release(address(records.tokens))
    buffer.release(address(records.findings))
