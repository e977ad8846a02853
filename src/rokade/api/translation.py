"""Writes games again, in the letters of another language."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Unpack

from rokade.api.game import Game
from rokade.api.games import text_blocks
from rokade.api.keywords import TranslateKeywords, WriteKeywords
from rokade.diagnostics.summary import Summary
from rokade.outputs.files import (
    Joiner,
    Output,
    is_terminal,
    refuse_to_overwrite,
    suffix_of,
    writing_to,
)
from rokade.pgn.writer import writer_with
from rokade.pipeline.job import Job, job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.run import Run, all_blocks
from rokade.reports.terminal import plain_line
from rokade.sources.paths import Paths, Source, find_sources


def _prepare(
    options: dict[str, Any], suffix: str = "", **details: Any
) -> tuple[Job, Run[tuple[bytes, bool]]]:
    names = ("to", *WriteKeywords.__annotations__)
    writer = writer_with(**{name: options.pop(name) for name in names if name in options})
    writer = replace(writer, suffix=suffix)
    job = job_with(options, **details)
    return job, Run(job, lambda batch, _: (writer.write(batch), batch.block.is_first))


def translate(text: str, to: str = "en", **options: Unpack[TranslateKeywords]) -> str:
    """The games in `text` as PGN. An invalid one is kept, and reported with `warnings.warn`.

    >>> translate("1.e4 e5 2.Pf3 Pc6 3.Lb5", keep_layout=True)
    '1.e4 e5 2.Nf3 Nc6 3.Bb5'
    """
    job, run = _prepare({"jobs": 1, **options, "to": to})
    parts = []
    for step in run.steps(text_blocks(text, job)):
        parts.append(step.product[0] if step.product else b"")
        for placed in step.diagnostics:
            if placed.diagnostic.severity == "error":
                warnings.warn(plain_line(placed, job.say).rstrip(), stacklevel=2)
        if step.problem and text.strip():
            warnings.warn(job.say(step.problem.cause), stacklevel=2)
    return b"".join(parts).decode()


def translate_files(paths: Paths, out: Output, observer: Observer, **options: Any) -> Summary:
    job, run = _prepare(options, suffix_of(out), tables=True, pictures=observer.wants_pictures)
    sources = find_sources(paths, tables=True)
    refuse_to_overwrite(map(Source.status, sources), out)
    with writing_to(out, observer.has_seen_games) as write:
        copy = Joiner(write, is_terminal(out))
        for step in observer.follow(sources, run.steps(all_blocks(sources, job))):
            if step.product:
                copy(*step.product)
    return observer.summary


def write(
    games: Iterable[Game], out: Output, to: str = "en", **options: Unpack[WriteKeywords]
) -> int:
    """Writes games, edited or not, to a path or a binary stream. Returns how many."""
    count = 0
    with writing_to(out) as put:
        for game in games:
            put(game.pgn(to, **options).rstrip("\r\n").encode() + b"\n\n")
            count += 1
    return count
