"""Writes games again, in the letters of another language."""

import os
import warnings
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, Unpack

from rokade.api.game import Game
from rokade.api.games import text_blocks
from rokade.api.keywords import TranslateKeywords, WriteKeywords
from rokade.diagnostics.summary import Summary
from rokade.game.model.batch import Batch
from rokade.game.model.values import is_wanted, tags_in
from rokade.pgn.writer import PgnWriter, writer_with
from rokade.pipeline.job import Job, job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.openings import read_openings
from rokade.pipeline.run import Run, all_blocks
from rokade.reports.terminal import plain_line
from rokade.storage.output_files import (
    Joiner,
    Output,
    is_folder,
    is_path,
    is_terminal,
    refuse_to_overwrite,
    suffix_of,
    writing_to,
)
from rokade.storage.sources import Paths, Source, find_sources


def _prepare(
    options: dict[str, Any], openings: Paths | None, suffix: str = "", **details: Any
) -> tuple[Job, PgnWriter]:
    names = ("to", *WriteKeywords.__annotations__)
    writer = writer_with(**{name: options.pop(name) for name in names if name in options})
    if openings is not None:
        if writer.keep_layout:
            raise ValueError("--keep-layout changes only the moves: it cannot go with --openings")
        details["openings"] = read_openings(openings)
    return job_with(options, **details), replace(writer, suffix=suffix)


def _run(job: Job, writer: PgnWriter) -> Run[tuple[bytes, bool]]:
    return Run(job, lambda batch, _: (writer.write(batch), batch.block.is_first))


def translate(
    text: str,
    to: str = "en",
    *,
    openings: Paths | None = None,
    **options: Unpack[TranslateKeywords],
) -> str:
    """The games in `text` as PGN. An invalid one is kept, and reported with `warnings.warn`.

    >>> translate("1.e4 e5 2.Pf3 Pc6 3.Lb5", keep_layout=True)
    '1.e4 e5 2.Nf3 Nc6 3.Bb5'
    """
    job, writer = _prepare({"jobs": 1, **options, "to": to}, openings)
    parts = []
    for step in _run(job, writer).steps(text_blocks(text, job)):
        parts.append(step.product[0] if step.product else b"")
        for placed in step.diagnostics:
            if placed.diagnostic.severity == "error":
                warnings.warn(plain_line(placed, job.say).rstrip(), stacklevel=2)
        if step.problem and text.strip():
            warnings.warn(job.say(step.problem.cause), stacklevel=2)
    return b"".join(parts).decode()


def translate_files(
    paths: Paths,
    out: Output,
    observer: Observer,
    *,
    openings: Paths | None = None,
    split: int | None = None,
    split_by: str | None = None,
    **options: Any,
) -> Summary:
    job, writer = _prepare(options, openings, suffix_of(out), pictures=observer.wants_pictures)
    sources = find_sources(paths)
    refuse_to_overwrite(map(Source.status, sources), out)
    if split or split_by or is_folder(out):
        if bool(split) == bool(split_by) or not is_path(out) or writer.keep_layout:
            raise ValueError(
                "a folder as the output goes with either --split or --split-by, and without "
                "--keep-layout"
            )
        _split(job, writer, sources, observer, out, split, split_by or "")
        return observer.summary
    with writing_to(out, observer.has_seen_games) as write:
        copy = Joiner(write, is_terminal(out))
        for step in observer.follow(sources, _run(job, writer).steps(all_blocks(sources, job))):
            if step.product:
                copy(*step.product)
    return observer.summary


def _split(
    job: Job,
    writer: PgnWriter,
    sources: list[Source],
    observer: Observer,
    out: str | os.PathLike[str],
    size: int | None,
    tag: str,
) -> None:
    from rokade.storage.folders import open_folder
    from rokade.storage.split import Split

    def value_in(batch: Batch, index: int) -> str:
        tags = tags_in(batch, index) if tag else {}
        return next((value for name, value in tags.items() if name.lower() == tag.lower()), "")

    def work(batch: Batch, _: object) -> list[tuple[bytes, str | None]]:
        if batch.block.is_overflow:
            return [(writer.write(batch), None)]
        wanted = [index for index in range(len(batch)) if is_wanted(batch, index)]
        return [(writer.write(batch, index), value_in(batch, index)) for index in wanted]

    with ExitStack() as stack:
        files = Split(open_folder(out, stack, keeps_lock=False), size)
        for step in observer.follow(sources, Run(job, work).steps(all_blocks(sources, job))):
            for text, value in step.product or ():
                files.add(text, value)
        files.finish()


def write(
    games: Iterable[Game], out: Output, to: str = "en", **options: Unpack[WriteKeywords]
) -> int:
    """Writes games, edited or not, to a path or a binary stream. Returns how many."""
    count = 0
    with writing_to(out) as put:
        for game in games:
            text = game.pgn(to, **options)
            put((text.rstrip("\r\n") + "\n\n" if options.get("keep_layout") else text).encode())
            count += 1
    return count
