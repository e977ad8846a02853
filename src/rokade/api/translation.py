"""Writes games again, in the letters of another language."""

import warnings
from typing import Any

from rokade.api.games import text_blocks
from rokade.diagnostics.summary import Summary
from rokade.notation.languages import language_coded
from rokade.notation.san import NOTATIONS
from rokade.outputs.files import Joiner, Output, is_terminal, refuse_to_overwrite, writing_to
from rokade.pgn.writer import STRIPPABLE, PgnWriter
from rokade.pipeline.job import Job, job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.run import Run, all_blocks
from rokade.reports.terminal import plain_line
from rokade.selection.selection import Choice, choices
from rokade.sources.paths import Paths, Source, find_sources


def _writer(
    to: str = "en",
    notation: str = "san",
    mate_sign: str | None = None,
    strip: Choice = (),
    comments: bool = False,
    keep_layout: bool = False,
) -> PgnWriter:
    for name, values, known in (
        ("notation", [notation], NOTATIONS),
        ("mate sign", [mate_sign or "#"], ("#", "++")),
        ("thing to strip", choices(strip), STRIPPABLE),
    ):
        for value in values:
            if value not in known:
                raise ValueError(f"unknown {name} {value!r}; choose from {', '.join(known)}")
    if keep_layout and strip:
        raise ValueError("--keep-layout changes only the moves, so it cannot go with --strip")
    language = language_coded(to)
    return PgnWriter(
        language._replace(mate=mate_sign or language.mate),
        notation,
        choices(strip),
        comments,
        keep_layout,
    )


def _prepare(options: dict[str, Any], **details: Any) -> tuple[Job, Run[tuple[bytes, bool]]]:
    names = ("to", "notation", "mate_sign", "strip", "comments", "keep_layout")
    writer = _writer(**{name: options.pop(name) for name in names if name in options})
    job = job_with(options, **details)
    return job, Run(job, lambda batch, _: (writer.write(batch), batch.block.is_first))


def translate(text: str, to: str = "en", **options: Any) -> str:
    """The games in `text` as PGN. An invalid one is kept, and reported with `warnings.warn`.

    `options` are `notation`, `mate_sign`, `strip`, `comments` and `keep_layout`, and the fields
    of `ReadOptions` and `Selection`.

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
    job, run = _prepare(options, tables=True, pictures=observer.wants_pictures)
    sources = find_sources(paths, tables=True)
    refuse_to_overwrite(map(Source.status, sources), out)
    with writing_to(out, observer.has_seen_games) as write:
        copy = Joiner(write, is_terminal(out))
        for step in observer.follow(sources, run.steps(all_blocks(sources, job))):
            if step.product:
                copy(*step.product)
    return observer.summary
