"""Gives files back in their own form: as one output, or each under its name in a folder."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

from rokade.formats.registry import ARCHIVE, format_of, suffix_in
from rokade.formats.served import file_name_of, name_beforehand
from rokade.game.model.block import Block, block_of
from rokade.pgn.cuts import LONGEST_BOUNDARY, certain_boundary
from rokade.pipeline.job import Job
from rokade.pipeline.observer import Observer
from rokade.pipeline.outputs import Joiner
from rokade.pipeline.rereading import fields_in
from rokade.storage.addresses import is_address, local_or_address
from rokade.storage.output_files import (
    InputFiles,
    Output,
    blaming,
    is_folder,
    is_path,
    is_terminal,
    writing_to,
)
from rokade.storage.sources import Source


class Part(NamedTuple):
    """What is written for one block."""

    block: Block
    text: bytes
    is_own_text: bool  # and not games that were taken out of it


def is_one_file(sources: Sequence[Source]) -> bool:
    return len(sources) == 1 and format_of(name_beforehand(sources[0])) is not ARCHIVE


def _games_in(text: bytes, job: Job) -> list[Any]:
    games = fields_in(block_of(text), job)
    return [[game[key] for key in ("tags", "uci", "result", "valid")] for game in games]


def runs_on(before: bytes, after: bytes, job: Job) -> bool:
    """The end of one text may pass for the heading of a game in the next, or for its beginning."""
    end, start = (
        before.rstrip()[-16:] + b"\n",
        after.lstrip(b"\xef\xbb\xbf \r\n")[:LONGEST_BOUNDARY],
    )
    if certain_boundary(end + start, 0, len(end + start)) == len(end):
        return False
    apart = _games_in(before, job) + _games_in(after, job)
    return _games_in(before + b"\n\n" + after, job) != apart


def _refuse_borrowing(last: Block, first: Block, job: Job) -> None:
    before, after = (bytes(block.text[: block.size]) for block in (last, first))
    if not last.document and runs_on(before, after, job):
        raise ValueError(
            f"{last.source} would run on into {first.source}; "
            "to get each file back by itself, end the name of the output with a slash"
        )


def _write_joined(parts: Iterable[Part], out: Output, observer: Observer, job: Job) -> None:
    last = None
    with writing_to(out, observer.may_replace(out)) as write:
        copy = Joiner(write, is_terminal(out))
        for part in parts:
            if last and part.is_own_text and part.block.is_first:
                _refuse_borrowing(last, part.block, job)
            copy(part.text, part.block.is_first)
            if part.text:  # what is written as PGN ends as PGN does
                last = part.block if part.is_own_text else None


def _names_of(sources: Sequence[Source]) -> list[str]:
    """Each has its path within the folder that was given, or more of it if two would meet."""
    if any(source.is_stream for source in sources):
        raise ValueError("standard input and open files have no name to give back in a folder")
    paths = [os.path.abspath(source.file_name) for source in sources]
    tops = [
        os.path.abspath(source.folder) if source.folder else os.path.dirname(path)
        for source, path in zip(sources, paths, strict=True)
    ]
    names = list(map(os.path.relpath, paths, tops))
    if len(set(names)) == len(names):
        return names
    top = os.path.commonpath(tops)
    return [os.path.relpath(path, top) for path in paths]


def _name_for(part: Part, source: Source, name: str, other_form: str) -> str:
    """An archive becomes a folder, and none of its members can leave that."""
    if member := part.block.source[len(source.name) :]:
        steps = [step for step in re.split(r"[/\\:]", member) if step.strip(". ")]
        name = os.path.join(os.path.splitext(name)[0], *steps)
    elif suffix_in(served := file_name_of(source)) != suffix_in(name):
        name += suffix_in(served)
    kind, document = format_of(name).kind, part.block.document
    keeps_form = kind == "text" or (document and document.save)
    return name if keeps_form else name + (other_form if document else ".pgn")


def _write_file(path: str, parts: Iterator[Part]) -> None:
    """One that could not be read to its end replaces none."""
    is_whole = False
    if not is_address(path):
        with blaming(path):
            Path(path).parent.mkdir(parents=True, exist_ok=True)
    with writing_to(path, lambda: is_whole) as write:
        for part in parts:
            write(part.text)
            is_whole = part.block.is_last


def write_back(
    parts: Iterable[Part],
    sources: Sequence[Source],
    out: Output,
    observer: Observer,
    job: Job,
    other_form: str,
) -> None:
    """In a folder, `other_form` is the suffix for a document that cannot be saved in its own."""
    if not (is_path(out) and is_folder(out)):
        _write_joined(parts, out, observer, job)
        return
    names, inputs, taken = _names_of(sources), InputFiles(sources), set[str]()
    for origin, group in groupby(parts, lambda part: part.block.origin):
        first = next(group)
        name = _name_for(first, sources[origin.file], names[origin.file], other_form)
        path = os.path.join(local_or_address(out), name)
        if path in taken:
            raise ValueError(f"two inputs would be written to {path}")
        taken.add(path)
        inputs.refuse(path)
        _write_file(path, chain([first], group))  # noqa: B031
