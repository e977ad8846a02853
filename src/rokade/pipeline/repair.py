"""Proposes repairs for invalid games, and applies those that are beyond doubt."""

import json
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from rokade.diagnostics.diagnostic import Diagnostic, PlacedDiagnostic
from rokade.diagnostics.messages import Messages
from rokade.diagnostics.summary import Summary
from rokade.formats.discovery import Sources, find_sources
from rokade.formats.options import BLOCK_SIZE
from rokade.game.document import replaced
from rokade.game.model.batch import Batch
from rokade.game.model.block import Block
from rokade.pgn.copying import as_written
from rokade.pgn.layout import saved
from rokade.pipeline.job import Job, job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.outputs import own_format, refuse_other_name
from rokade.pipeline.repair_cases import Case, cases_in, mended
from rokade.pipeline.rereading import read_again
from rokade.pipeline.run import Run, all_blocks
from rokade.pipeline.write_back import Part, is_one_file, write_back
from rokade.repairs.search import Proposal, clear_winner
from rokade.reports.terminal import printable
from rokade.storage.output_files import (
    Output,
    is_folder,
    refuse_to_overwrite,
    suffix_of,
    writing_to,
)
from rokade.storage.sources import Paths


class Repair(NamedTuple):
    """What can be done about one invalid game."""

    source: str
    game: int
    diagnostic: Diagnostic  # its first error
    proposals: list[Proposal]  # up to three, the likeliest first
    is_clear: bool  # the first is beyond doubt, so `out` has it applied


def _in_own_layout(batch: Batch, cases: list[Case]) -> bytes:
    block, parts, done = batch.block, [], 0
    changes = {case.error.game - batch.first_game: case.changes for case in cases}
    # In a file of two encodings, each game keeps its own.
    for index in range(len(batch)) if block.encoding.spans else changes:
        end = batch.span(index)[1]
        text = replaced(bytes(block.text[done:end]), changes.get(index, ()), done)
        parts.append(block.file_bytes(text, done, end))
        done = end
    return b"".join([*parts, block.file_bytes(block.text[done : block.size], done)])


def _saves_document(block: Block, out: Output | None) -> bool:
    document = block.document
    if not (out and document and document.save):
        return False
    return is_folder(out) or suffix_of(out)[:4] == document.suffix[:4]


def _repaired(batch: Batch, cases: list[Case], out: Output, is_alone: bool, job: Job) -> Part:
    """A file keeps its form if it has an output to itself. Otherwise its games are taken out."""
    block, document = batch.block, batch.block.document
    changes = [change for case in cases for change in case.changes]
    if document and _saves_document(block, out):
        return Part(block, saved(block, changes, document.suffix), True)
    if is_alone and not (document or block.rows):
        return Part(block, _in_own_layout(batch, cases), True)
    if not changes:
        return Part(block, as_written(batch, is_joined=True), False)
    text = read_again(mended(block, changes), job, lambda new, _: as_written(new, is_joined=True))
    return Part(block, text, False)


def _work(
    job: Job, out: Output | None, is_alone: bool, batch: Batch, found: list[PlacedDiagnostic]
) -> tuple[list[Case], Part | None]:
    cases = cases_in(job, batch, found, _saves_document(batch.block, out))
    return cases, _repaired(batch, cases, out, is_alone, job) if out else None


def _as_json(case: Case) -> str:
    proposals = [
        {
            "edits": [
                {"ply": edit.ply, "written": edit.written, "proposed": edit.proposed}
                for edit in proposal.edits
            ],
            "moves_uci": proposal.moves_uci,
            "cost": proposal.cost,
        }
        for proposal in case.proposals
    ]
    return (
        json.dumps({"source": case.error.source, "game": case.error.game, "proposals": proposals})
        + "\n"
    )


def _as_text(case: Case, say: Messages) -> str:
    lines = []
    for rank, proposal in enumerate(case.proposals, 1):
        edits = [say(f"edit-{edit.kind}", **edit._asdict()) for edit in proposal.edits]
        lines.append(f"  {rank}) {printable('; '.join(edits) or say('edit-none'))}\n")
    if not clear_winner(case.proposals):
        lines.append(f"  {say('tied' if case.proposals else 'no-proposal')}\n")
    elif not case.changes:
        lines.append(f"  {say('not-applied')}\n")
    source, game, diagnostic, _ = case.error
    place = f"{source}:{diagnostic.line}:{diagnostic.column}: {say('game', game=game)}"
    return printable(f"{place}: {diagnostic.message}") + "\n" + "".join(lines)


def _block_size(sources: Sources) -> int:
    """A search can be slow, so even a small file is shared out among the threads."""
    size = sum(source.size() or 0 for source in sources)
    return min(max(size >> 8, 1 << 16), BLOCK_SIZE)


def _repair(
    paths: Paths,
    report: Output | None,
    out: Output | None,
    observer: Observer,
    options: Mapping[str, Any],
    take: Callable[[list[Case]], None],
) -> None:
    """With `out`, games that were repaired count as valid in the summary."""
    sources = find_sources(paths)
    job = job_with(options, selects=False, block_size=_block_size(sources))
    refuse_to_overwrite(sources, report, out)
    refuse_other_name(out, own_format(sources, out))
    is_alone = bool(out and (is_folder(out) or is_one_file(sources)))
    steps = Run(job, partial(_work, job, out, is_alone)).steps(all_blocks(sources, job))

    def parts() -> Iterator[Part]:
        for step in observer.follow(sources, steps, notify=False):
            cases, part = step.product or ([], None)
            take(cases)
            if part:
                cured = sum(case.is_cured for case in cases)
                observer.summary.add(
                    [("repaired", "", cured), ("valid", "", cured), ("invalid", "", -cured)]
                )
                yield part

    with closing(steps):
        if out:
            write_back(parts(), sources, out, observer, job, ".pgn")
        else:
            deque(parts(), maxlen=0)


def repairs_in(paths: Paths, out: Output | None, options: Mapping[str, Any]) -> list[Repair]:
    cases: list[Case] = []
    _repair(paths, None, out, Observer(), options, cases.extend)
    return [Repair(*case.error[:3], case.proposals, is_clear=bool(case.changes)) for case in cases]


def repair_files(
    paths: Paths,
    report: Output,
    out: Output | None,
    format: str,
    observer: Observer,
    **options: Any,
) -> Summary:
    say = Messages(options.get("messages", "en"))
    worded = _as_json if format == "jsonl" else partial(_as_text, say=say)
    with writing_to(report) as write:
        _repair(
            paths,
            report,
            out,
            observer,
            options,
            lambda cases: write("".join(map(worded, cases)).encode()),
        )
    return observer.summary
