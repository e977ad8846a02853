"""Keeps the records of `records.pxd`."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Void, extend, release, reserve
from cython.cimports.rokade.game.outcomes import BLACK_WINS, DRAWN, UNFINISHED, WHITE_WINS
from cython.cimports.rokade.game.records import RecordsPtr, tokens_since
from cython.cimports.rokade.game.scores import Score, ScorePtr
from cython.cimports.rokade.game.tag_names import OTHER_TAG, Tag, TagPtr
from cython.cimports.rokade.game.tokens import Place, Token

RESULTS = {"1-0": WHITE_WINS, "0-1": BLACK_WINS, "1/2-1/2": DRAWN, "*": UNFINISHED}


def begin_score(records: RecordsPtr, start: Place) -> ScorePtr:
    """Room for the next game, which counts only after `keep_score`."""
    score: ScorePtr = cython.cast(
        ScorePtr, reserve(cython.address(records.scores), cython.sizeof(Score))
    )
    memset(score, 0, cython.sizeof(Score))
    score.start = start
    score.first_tag = records.tags.size // cython.sizeof(Tag)
    score.first_token = records.tokens.size // cython.sizeof(Token)
    return score


def keep_score(records: RecordsPtr, score: ScorePtr) -> Void:
    score.token_count = tokens_since(records, score)
    records.scores.size += cython.sizeof(Score)


def drop_score(records: RecordsPtr, score: ScorePtr) -> Void:
    records.tags.size = score.first_tag * cython.sizeof(Tag)
    records.tokens.size = score.first_token * cython.sizeof(Token)


def add_tag(records: RecordsPtr, score: ScorePtr, tag: Tag) -> Void:
    cython.cast(TagPtr, extend(cython.address(records.tags), cython.sizeof(Tag)))[0] = tag
    score.tag_count += 1
    if tag.known != OTHER_TAG:
        score.known_tags[tag.known] = score.tag_count


def release_records(records: RecordsPtr) -> Void:
    release(cython.address(records.scores))
    release(cython.address(records.tags))
    release(cython.address(records.tokens))
    release(cython.address(records.findings))
