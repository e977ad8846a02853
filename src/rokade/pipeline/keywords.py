"""The keywords that the functions share, for type checkers. `docs/python.md` says what they do."""

import datetime
import os
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, TypedDict

Invalid = Literal["keep", "skip", "fail"]
Perspective = Literal["white", "mover"]
TableName = Literal["games", "moves"]
ReportFormat = Literal["text", "jsonl", "github", "html"]


class ReadKeywords(TypedDict, total=False):
    language: str
    encoding: str | None
    jobs: int | None
    allow_null_moves: bool
    strict: bool
    ignore: Collection[str]
    messages: Literal["en", "nl"]
    prose: bool | None
    thorough: bool
    moves_column: str | None


class SelectKeywords(ReadKeywords, total=False):
    min_elo: int | None
    max_elo: int | None
    player: Sequence[str]
    since: str | datetime.date | None
    until: str | datetime.date | None
    result: Sequence[str]
    speed: Sequence[str]
    tag: Mapping[str, Sequence[str]] | Sequence[str]
    ending: Sequence[str]
    min_plies: int
    position: str | None
    sample: float
    seed: int
    limit: int | None
    unique: bool
    unique_by: Literal["moves"] | None
    white: Sequence[str]
    black: Sequence[str]
    eco: Sequence[str]
    has: Sequence[str]
    material: Sequence[str]
    shard: tuple[int, int] | None
    pattern: Sequence[str]
    played: Sequence[str]
    either_colour: bool
    variant: Sequence[str]


class CleanKeywords(TypedDict, total=False):
    set_tag: Mapping[str, str] | Sequence[str]
    drop_tag: Sequence[str]
    names: Mapping[str, str] | str | os.PathLike[str] | None


class MergeKeywords(SelectKeywords, CleanKeywords, total=False):
    pass


class WriteKeywords(CleanKeywords, total=False):
    notation: Literal["san", "long", "uci", "descriptive", "numeric"]
    mate_sign: Literal["#", "++"] | None
    strip: Sequence[str]
    comments: bool
    keep_layout: bool
    width: int


class TranslateKeywords(SelectKeywords, WriteKeywords, total=False):
    pass
