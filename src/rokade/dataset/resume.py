"""The record from which a broken run is resumed."""

import hashlib
import json
import re
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pyarrow.parquet as pq

from rokade.errors import ReadError
from rokade.game.model.block import NOWHERE, Origin, Reached
from rokade.storage.folders import AnyFolder

RECORD_VERSION = 3
FINISHED = Reached(Origin(sys.maxsize), 0)
_CHECKPOINT = "rokade.checkpoint"
_RECORD = re.compile(r"_resume-v(\d+)-(\w+)-(\w+)((?:-\d+)+)")


class Record(NamedTuple):
    """It is the name of an empty file, the only kind that Polars lets pass in a dataset."""

    inputs: str
    options: str
    parts: int = 0  # the number of the next one
    done: Reached = NOWHERE
    files: int | None = 0  # in all partitions; version 1 did not count them
    version: int = RECORD_VERSION

    @property
    def name(self) -> str:
        (file, member), game = self.done
        counts = (file, game) if self.version == 1 else (file, member, game, self.files)
        fields = (self.inputs, self.options, self.parts, *counts)
        return f"_resume-v{self.version}-" + "-".join(map(str, fields))


class Checkpoint(NamedTuple):
    """The totals of the games up to `reached`. A part's footer keeps them, to spare a replay."""

    reached: Reached = NOWHERE
    tally: Sequence[tuple[str, str, int]] = ()  # none once an input has failed

    def as_metadata(self) -> dict[str, str]:
        return {_CHECKPOINT: json.dumps(self)} if self.tally else {}


def checkpoint_in(folder: AnyFolder, part: str) -> Checkpoint:
    with folder.open(part) as stream:
        stored = pq.read_metadata(stream).metadata.get(_CHECKPOINT.encode())
    if not stored:
        return Checkpoint()
    (origin, game), tally = json.loads(stored)
    return Checkpoint(Reached(Origin(*origin), game), tally)


class EarlierListing(NamedTuple):
    """The inputs as the releases that wrote versions 1 and 2 of the record saw them."""

    digests: set[str]
    is_same: bool  # as today's, game for game
    archives: dict[int, list[str]]  # by their place: the names of their members


class RunIdentity(NamedTuple):
    """What a run is asked to do, as far as a record has to agree with it."""

    inputs: str
    options: str
    names: str  # stands for `inputs` while one of them is out of reach
    earlier: Callable[[], EarlierListing]
    failure: ReadError | None = None  # to reach one


def digest(fields: object) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True, default=str).encode()).hexdigest()[:16]


def record_named(name: str) -> Record | None:
    found = _RECORD.fullmatch(name)
    if not found:
        return None
    version, counts = int(found[1]), [int(count) for count in found[4].split("-")[1:]]
    if version == 1 and len(counts) == 3:
        parts, file, game = counts
        return Record(found[2], found[3], parts, Reached(Origin(file), game), None, version)
    if version in (2, RECORD_VERSION) and len(counts) == 5:
        parts, file, member, game, files = counts
        return Record(
            found[2], found[3], parts, Reached(Origin(file, member), game), files, version
        )
    return Record(found[2], found[3], version=RECORD_VERSION + 1)


def reached_earlier(
    found: Record, folder: AnyFolder, last_parts: Sequence[str], listing: EarlierListing
) -> Reached | None:
    """Says how far a run of 0.1 came, or None if it has to begin again.

    That release went on after an input that failed, and even called its folder finished.
    """
    if not listing.is_same:
        return None
    if found.version == 2:
        checkpoint = checkpoint_in(folder, last_parts[0]) if last_parts else Checkpoint()
        return checkpoint.reached if checkpoint.tally else None
    file = found.done.origin.file
    if file in listing.archives and found.done != NOWHERE:
        return _reached_in_archive(folder, last_parts, file, listing.archives[file])
    return found.done


def _reached_in_archive(
    folder: AnyFolder, last_parts: Sequence[str], file: int, members: list[str]
) -> Reached | None:
    """Version 1 named only the archive. The last parts show the member, if they have the keys."""
    places = {name: Origin(file, member) for member, name in enumerate(members)}
    reached = []
    for name in last_parts:
        with folder.open(name) as stream:
            part = pq.ParquetFile(stream)
            if not {"source", "game"} <= set(part.schema_arrow.names):
                return None
            keys = part.read(["source", "game"]).group_by("source").aggregate([("game", "max")])
        reached += [
            Reached(places[row["source"]], row["game_max"])
            for row in keys.to_pylist()
            if row["source"] in places
        ]
    return max(reached, default=None) if len(places) == len(members) else None
