"""Keeps the records of `records.pxd`."""

from cython import address, cast, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Count, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.model.outcomes import Result
from cython.cimports.rokade.game.model.records import RecordsPtr, span_of, tag_at, tokens_since
from cython.cimports.rokade.game.model.scores import Score, ScorePtr
from cython.cimports.rokade.game.model.tag_names import Tag, TagPtr
from cython.cimports.rokade.game.model.tokens import Place, Token

RESULTS = {
    "1-0": Result.WHITE_WINS,
    "0-1": Result.BLACK_WINS,
    "1/2-1/2": Result.DRAWN,
    "*": Result.UNFINISHED,
}


def begin_score(records: RecordsPtr, start: Place) -> ScorePtr:
    """Room for the next game, which counts only after `keep_score`."""
    score: ScorePtr = cast(ScorePtr, buffer.reserve(address(records.scores), sizeof(Score)))
    memset(score, 0, sizeof(Score))
    score.start = start
    score.first_tag = records.tags.size // sizeof(Tag)
    score.first_token = records.tokens.size // sizeof(Token)
    return score


def keep_score(records: RecordsPtr, score: ScorePtr) -> Void:
    score.token_count = tokens_since(records, score)
    records.scores.size += sizeof(Score)


def drop_score(records: RecordsPtr, score: ScorePtr) -> Void:
    records.tags.size = score.first_tag * sizeof(Tag)
    records.tokens.size = score.first_token * sizeof(Token)


def place_of_name(records: RecordsPtr, score: ScorePtr, name: Span) -> Count:
    """Among the game's tags, or -1."""
    index: Count
    for index in range(score.tag_count):
        tag: TagPtr = tag_at(records, score, index)
        if tags.same_name(name, span_of(records, tag.name, tag.name_end)):
            return index
    return -1


def release_records(records: RecordsPtr) -> Void:
    buffer.release(address(records.scores))
    buffer.release(address(records.tags))
    buffer.release(address(records.tokens))
    buffer.release(address(records.findings))
