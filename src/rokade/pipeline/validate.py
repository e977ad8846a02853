"""Checks games, and reports on them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.diagnostics.messages import Messages
from rokade.diagnostics.summary import Summary
from rokade.formats.discovery import find_sources
from rokade.game.model.batch import Batch
from rokade.pgn.copying import as_written
from rokade.pipeline.job import Job, for_worker, job_with
from rokade.pipeline.keywords import ReportFormat
from rokade.pipeline.observer import Observer
from rokade.pipeline.outputs import promised_format, refuse_other_name
from rokade.pipeline.run import Numbering, Run, Step, all_blocks
from rokade.pipeline.write_back import is_one_file
from rokade.reports.jsonl import json_lines
from rokade.reports.page import ReportPage
from rokade.reports.plain import plain_lines
from rokade.reports.terminal import as_text, github_line, wants_color
from rokade.storage.output_files import Output, is_terminal, refuse_to_overwrite, writing_to
from rokade.storage.sources import Paths, Source

FORMATS = ("text", "jsonl", "github", "html")
_FORMAT_BY_NAME: dict[str | None, ReportFormat] = {"JSON Lines": "jsonl", "HTML": "html"}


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
    is_joined: bool

    def __call__(self, batch: Batch, diagnostics: list[PlacedDiagnostic]) -> _Product:
        report = self._report(batch, diagnostics)
        if not self.sorts:
            return _Product(report, b"", b"")
        return _Product(
            report,
            *(
                as_written(batch, self.is_joined, valid, keeps_encoding=True)
                for valid in (True, False)
            ),
        )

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


def validate_files(
    paths: Paths,
    report: Output | None,
    format: ReportFormat | None,
    valid_to: Output | None,
    invalid_to: Output | None,
    scheduler: str | None,
    observer: Observer,
    options: Mapping[str, Any],
) -> Summary:
    format = format or _FORMAT_BY_NAME.get(promised_format(report), "text")
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    on_terminal = format == "text" and is_terminal(report)
    job = job_with(
        options,
        selects=False,
        describe=bool(valid_to or invalid_to),
        explain=on_terminal or format != "text",
        pictures=on_terminal or format == "html",
    )
    sources = find_sources(paths)
    outputs = (report, valid_to, invalid_to)
    refuse_to_overwrite(sources, *outputs)
    refuse_other_name(
        report, {"jsonl": "JSON Lines", "html": "HTML"}.get(format, "a report in text")
    )
    refuse_other_name(valid_to, "PGN")
    refuse_other_name(invalid_to, "PGN")
    reporter = _Reporter(
        format if report else None,
        job.say,
        on_terminal,
        wants_color(),
        bool(valid_to or invalid_to),
        bool(valid_to or invalid_to) and not is_one_file(sources),
    )
    if scheduler:
        from rokade.pipeline.cluster import cluster_steps, refuse_on_cluster

        refuse_on_cluster(job, sources, valid_to=valid_to, invalid_to=invalid_to)
        steps = cluster_steps(
            scheduler, sources, job, partial(_task, for_worker(job), reporter), observer
        )
    else:
        steps = Run(job, reporter).steps(all_blocks(sources, job))
    _write(
        observer.follow(sources, steps, notify=False), outputs, format == "html", observer, job.say
    )
    return observer.summary


def _write(
    steps: Iterable[Step[_Product]],
    outputs: Sequence[Output | None],
    is_page: bool,
    observer: Observer,
    say: Messages,
) -> None:
    """The first output is the report."""
    page = ReportPage(say)
    with ExitStack() as stack:
        writers = [
            stack.enter_context(writing_to(output, observer.may_replace(output, place > 0)))
            if output
            else None
            for place, output in enumerate(outputs)
        ]
        for step in steps:
            if is_page:
                page.add(step.diagnostics)
            for write, text in zip(writers, step.product or (), strict=False):
                if write and text:
                    write(text)
        if writers[0] and is_page:
            writers[0](page.render(observer.summary))
