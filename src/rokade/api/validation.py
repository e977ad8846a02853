"""Checks games, and reports on them."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Unpack

from rokade.api.keywords import ReadKeywords, ReportFormat
from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.diagnostics.messages import Messages
from rokade.diagnostics.summary import Summary
from rokade.game.model.batch import Batch
from rokade.pgn.writer import own_texts
from rokade.pipeline.job import Job, for_worker, job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.run import Numbering, Run, Step, all_blocks
from rokade.reports.jsonl import json_lines
from rokade.reports.page import ReportPage
from rokade.reports.plain import plain_lines
from rokade.reports.terminal import as_text, github_line, wants_color
from rokade.storage.output_files import Output, is_terminal, refuse_to_overwrite, writing_to
from rokade.storage.sources import Paths, Source, find_sources

FORMATS = ("text", "jsonl", "github", "html")


class _Product(NamedTuple):
    report: bytes
    valid: bytes
    invalid: bytes


@dataclass(frozen=True)
class _Reporter:
    format: str | None
    say: Messages
    on_terminal: bool
    color: bool
    sorts: bool

    def __call__(self, batch: Batch, diagnostics: list[PlacedDiagnostic]) -> _Product:
        report = self._report(batch, diagnostics)
        if not self.sorts:
            return _Product(report, b"", b"")
        return _Product(report, own_texts(batch, True), own_texts(batch, False))

    def _report(self, batch: Batch, diagnostics: list[PlacedDiagnostic]) -> bytes:
        if self.format == "jsonl":
            return json_lines(batch, diagnostics)
        if self.format == "github":
            return "".join([github_line(placed, self.say) for placed in diagnostics]).encode()
        if self.on_terminal:
            return as_text(diagnostics, self.say, self.color).encode()
        return plain_lines(batch, self.say) if self.format == "text" else b""


def _task(
    job: Job, reporter: _Reporter, source: Source, numbering: Numbering, _: int
) -> list[Step[_Product]]:
    steps = Run(job, reporter, numbering).steps(all_blocks([source], job))
    return [step if reporter.format == "html" else replace(step, diagnostics=()) for step in steps]


def validate(
    paths: Paths,
    *,
    report: Output | None = None,
    format: ReportFormat = "text",
    valid_to: Output | None = None,
    invalid_to: Output | None = None,
    scheduler: str | None = None,
    observer: Observer | None = None,
    **options: Unpack[ReadKeywords],
) -> Summary:
    """Replays every game in files and folders, and returns the totals.

    `report`, `valid_to` and `invalid_to` are paths or binary streams.
    """
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    observer = observer or Observer()
    on_terminal = format == "text" and is_terminal(report)
    job = job_with(
        options,
        selects=False,
        describe=False,
        explain=on_terminal or format != "text",
        pictures=on_terminal or format == "html",
    )
    sources = find_sources(paths)
    outputs = (report, valid_to, invalid_to)
    refuse_to_overwrite(map(Source.status, sources), *outputs)
    reporter = _Reporter(
        format if report else None,
        job.say,
        on_terminal,
        wants_color(),
        bool(valid_to or invalid_to),
    )
    if scheduler:
        from rokade.pipeline.cluster import cluster_steps, refuse_on_cluster

        refuse_on_cluster(job, sources, valid_to=valid_to, invalid_to=invalid_to)
        steps = cluster_steps(
            scheduler, sources, job, partial(_task, for_worker(job), reporter), observer
        )
    else:
        steps = Run(job, reporter).steps(all_blocks(sources, job))
    page = ReportPage(job.say)
    with ExitStack() as stack:
        writers = [
            stack.enter_context(writing_to(report)) if report else None,
            *(
                stack.enter_context(writing_to(copy, observer.has_seen_games)) if copy else None
                for copy in (valid_to, invalid_to)
            ),
        ]
        for step in observer.follow(sources, steps, notify=False):
            if format == "html":
                page.add(step.diagnostics)
            for write, text in zip(writers, step.product or (), strict=False):
                if write and text:
                    write(text)
        if writers[0] and format == "html":
            writers[0](page.render(observer.summary))
    return observer.summary
