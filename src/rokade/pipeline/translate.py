"""Writes games again, in the letters of another language."""

import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from importlib import import_module
from typing import Any

from rokade.diagnostics.summary import Summary
from rokade.formats.discovery import Sources, find_sources
from rokade.game.headers.dates import dated
from rokade.game.model.batch import Batch
from rokade.game.model.values import tags_in, wanted_games
from rokade.pgn.writer import PgnWriter, writer_with
from rokade.pipeline.job import Job, job_with
from rokade.pipeline.keywords import WriteKeywords
from rokade.pipeline.observer import Observer
from rokade.pipeline.openings import read_openings
from rokade.pipeline.outputs import layout_format, promised_format, refuse_other_name
from rokade.pipeline.run import Run, all_blocks, text_blocks
from rokade.pipeline.write_back import Part, runs_on, write_back
from rokade.reports.terminal import plain_line
from rokade.storage.output_files import (
    Output,
    is_folder,
    is_path,
    refuse_to_overwrite,
    suffix_of,
    writing_to,
)
from rokade.storage.sources import Paths

_PRINTERS = {"HTML": "rokade.reports.printed_html", "Word": "rokade.reports.printed_word"}


def _prepare(
    options: dict[str, Any], openings: Paths | None, suffix: str = "", **details: Any
) -> tuple[Job, PgnWriter]:
    names = ("to", *WriteKeywords.__annotations__)
    writer = writer_with(**{name: options.pop(name) for name in names if name in options})
    if openings is not None:
        if writer.keep_layout:
            raise ValueError("--keep-layout changes only the moves: it cannot go with --openings")
        details["openings"] = read_openings(openings)
    if writer.notation in ("san", "long"):
        details["target"] = writer.target.code
    return job_with(options, **details), replace(writer, suffix=suffix)


def _run(job: Job, writer: PgnWriter, to_folder: bool = False) -> Run[Part]:
    def work(batch: Batch, _: object) -> Part:
        block, chosen = batch.block, writer
        if block.document and to_folder:
            chosen = replace(writer, suffix=block.document.suffix)
        elif block.rows:  # a table has no layout to keep
            chosen = replace(writer, keep_layout=False)
        return Part(block, chosen.write(batch), chosen.keep_layout)

    return Run(job, work)


def translate_text(text: str, to: str, openings: Paths | None, options: Mapping[str, Any]) -> str:
    job, writer = _prepare({"jobs": 1, **options, "to": to}, openings)
    parts = []
    for step in _run(job, writer).steps(text_blocks(text, job)):
        parts.append(step.product.text if step.product else b"")
        for placed in step.diagnostics:
            if placed.diagnostic.severity == "error" or placed.diagnostic.code == "shared-letters":
                warnings.warn(plain_line(placed, job.say).rstrip(), stacklevel=3)
        if step.problem and text.strip():
            warnings.warn(job.say("no-games"), stacklevel=3)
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
    refuse_to_overwrite(sources, out)
    if promised_format(out) in _PRINTERS and not (writer.keep_layout or split or split_by):
        _print(job, writer, sources, observer, out)
        return observer.summary
    refuse_other_name(out, layout_format(sources, out) if writer.keep_layout else "PGN")
    ways = [bool(split), bool(split_by), writer.keep_layout]
    if (split or split_by or is_folder(out)) and (sum(ways) != 1 or not is_path(out)):
        raise ValueError(
            "a folder as the output goes with one of --split, --split-by and --keep-layout"
        )
    if is_path(out) and (split or split_by):
        _split(job, writer, sources, observer, out, split, split_by or "")
        return observer.summary
    steps = _run(job, writer, is_folder(out)).steps(all_blocks(sources, job))
    parts = (step.product for step in observer.follow(sources, steps) if step.product)
    with closing(steps):
        write_back(parts, sources, out, observer, job, ".txt")
    return observer.summary


def _print(job: Job, writer: PgnWriter, sources: Sources, observer: Observer, out: Output) -> None:
    from rokade.reports.printed import printed

    format = promised_format(out) or ""
    refuse_other_name(out, format)
    steps = Run(job, lambda batch, _: printed(batch, writer)).steps(all_blocks(sources, job))
    games = (game for step in observer.follow(sources, steps) for game in step.product or ())
    with writing_to(out, observer.may_replace(out)) as write:
        import_module(_PRINTERS[format]).write_games(games, write)


def _split(
    job: Job,
    writer: PgnWriter,
    sources: Sources,
    observer: Observer,
    out: str | os.PathLike[str],
    size: int | None,
    tag: str,
) -> None:
    from rokade.storage.folders import open_folder
    from rokade.storage.split import Split

    def value_in(batch: Batch, index: int) -> str:
        tags = dated(tags_in(batch, index)) if tag else {}
        return next((value for name, value in tags.items() if name.lower() == tag.lower()), "")

    def work(batch: Batch, _: object) -> list[tuple[bytes, str | None]]:
        if batch.block.is_overflow:
            return [(writer.write(batch), None)]
        games = zip(writer.write_each(batch), wanted_games(batch), strict=True)
        return [(text, value_in(batch, index)) for text, index in games]

    with ExitStack() as stack:
        files = Split(open_folder(out, stack, keeps_lock=False), size)
        for step in observer.follow(sources, Run(job, work).steps(all_blocks(sources, job))):
            for text, value in step.product or ():
                files.add(text, value)
        files.finish()


def write_texts(games: Iterable[str], out: Output, keep_layout: bool) -> int:
    refuse_other_name(out, "PGN")
    count, last = 0, b""
    with writing_to(out) as put:
        for text in games:
            data = (text.rstrip("\r\n") + "\n\n" if not text.endswith("\n") else text).encode()
            if keep_layout and last and runs_on(last, data, Job()):
                raise ValueError(f"in its own layout, game {count} would run on into the next")
            put(data)
            count, last = count + 1, data
    return count
