"""Keeps the records of `records.pxd`."""

from cython import address, cast, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Void
from cython.cimports.rokade.game.model.outcomes import Result
from cython.cimports.rokade.game.model.records import RecordsPtr, tokens_since
from cython.cimports.rokade.game.model.scores import Score, ScorePtr
from cython.cimports.rokade.game.model.tag_names import KnownTag, Tag, TagPtr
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


def add_tag(records: RecordsPtr, score: ScorePtr, tag: Tag) -> Void:
    cast(TagPtr, buffer.extend(address(records.tags), sizeof(Tag)))[0] = tag
    score.tag_count += 1
    if tag.known != KnownTag.OTHER_TAG:
        score.known_tags[tag.known] = score.tag_count


def release_records(records: RecordsPtr) -> Void:
    buffer.release(address(records.scores))
    buffer.release(address(records.tags))
    buffer.release(address(records.tokens))
    buffer.release(address(records.findings))
