"""Proposes repairs for invalid games, and applies those that are beyond doubt."""

import json
from collections.abc import Generator, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from rokade.diagnostics.diagnostic import Diagnostic, PlacedDiagnostic
from rokade.diagnostics.messages import Messages
from rokade.diagnostics.summary import Summary
from rokade.formats.discovery import Sources, find_sources
from rokade.formats.options import BLOCK_SIZE
from rokade.game.document import Replacement, replaced
from rokade.game.model.batch import Batch
from rokade.game.model.block import Block, block_of
from rokade.game.model.values import fields_of, verdicts
from rokade.notation.languages import LANGUAGES
from rokade.pgn.layout import saved
from rokade.pgn.writer import writer_with
from rokade.pipeline.job import Job, job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.outputs import Joiner, own_format, refuse_other_name
from rokade.pipeline.run import Run, all_blocks
from rokade.repairs.search import REACH, Proposal, clear_winner, propose, without_false_king_moves
from rokade.repairs.sheet import transcribe
from rokade.repairs.splice import changes_for
from rokade.reports.terminal import printable
from rokade.storage.output_files import (
    Output,
    is_terminal,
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


class Case(NamedTuple):
    """An invalid game."""

    game: int
    error: PlacedDiagnostic
    proposals: list[Proposal]
    changes: list[Replacement]  # that apply the clear winner, if there is one
    is_cured: bool


class _Product(NamedTuple):
    cases: list[Case]
    text: bytes
    is_first: bool


def _mended(block: Block, start: int, end: int, changes: list[Replacement]) -> Block:
    text = bytes(block.text[start:end])
    return block_of(
        replaced(text, changes, start),
        document=block.document and block.document.excerpt(start, end, changes),
    )


def _mended_document(block: Block, cases: list[Case], suffix: str, job: Job) -> bytes:
    """In its own form if the output is named so. Plain text would lose its emphasis, so as PGN."""
    changes = [change for case in cases for change in case.changes]
    assert block.document
    if block.document.save and suffix[:4] == block.document.suffix[:4]:
        return saved(block, changes, suffix)
    run = Run(Job(replace(job.options, jobs=1)), lambda batch, _: writer_with().write(batch))
    return b"".join(
        step.product or b"" for step in run.steps([_mended(block, 0, block.size, changes)])
    )


def _case(batch: Batch, index: int, code: str, error: PlacedDiagnostic, job: Job) -> Case:
    line = transcribe(batch, index, REACH)
    if line is None or error.diagnostic.reason == "several-languages":
        return Case(error.game, error, [], [], False)
    codes = [code]
    if error.diagnostic.reason == "two-languages" and job.options.language == "auto":
        codes = list(dict.fromkeys([code, "en", "nl"]))
    if error.diagnostic.reason == "kings-in-centre":
        proposals = without_false_king_moves(line, LANGUAGES[code])
    else:
        proposals = propose(line, [LANGUAGES[code] for code in codes], job.options.allow_null_moves)
    winner = clear_winner(proposals)
    document = batch.block.document
    # PGN that a script holds in escaped form cannot be changed where it stands.
    if winner is None or (document and "escaped" in document.labels_at(batch.span(index)[1] - 1)):
        return Case(error.game, error, proposals, [], False)
    changes = changes_for(batch.block.text, winner.edits, job.say)
    # The text is read once more, so that what is written is known to be what was proposed.
    mended = _mended(batch.block, *batch.span(index), changes)
    steps = Run(Job(replace(job.options, jobs=1)), lambda batch, _: fields_of(batch)).steps(
        [mended]
    )
    games = [game for step in steps for game in step.product or ()]
    if len(games) != 1 or games[0]["uci"] != winner.moves_uci:
        return Case(error.game, error, proposals, [], False)
    return Case(error.game, error, proposals, changes, bool(games[0]["valid"]))


def work_on_repairs(
    job: Job,
    batch: Batch,
    diagnostics: list[PlacedDiagnostic],
    suffix: str = "",
    writes: bool = True,
) -> _Product:
    errors = {
        placed.game: placed
        for placed in reversed(diagnostics)
        if placed.diagnostic.severity == "error"
    }
    block = batch.block
    cases, mended_games = [], {}
    for index, (_, code) in enumerate(verdicts(batch) if errors else ()):
        if error := errors.get(batch.first_game + index):
            cases.append(_case(batch, index, code, error, job))
            if changes := cases[-1].changes:
                start, end = batch.span(index)
                mended = _mended(block, start, end, changes)
                mended_games[index] = mended.text[: mended.size]
    if not writes:
        return _Product(cases, b"", block.is_first)
    if block.document:
        return _Product(cases, _mended_document(block, cases, suffix, job), True)
    parts, done = [], 0
    # In a file of two encodings, each game keeps its own.
    for index in range(len(batch)) if block.encoding.spans else mended_games:
        start, end = batch.span(index)
        text = block.text[done:start] + mended_games.get(index, block.text[start:end])
        parts.append(block.file_bytes(text, done, end))
        done = end
    parts.append(block.file_bytes(block.text[done : block.size], done))
    return _Product(cases, b"".join(parts), block.is_first)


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
        json.dumps({"source": case.error.source, "game": case.game, "proposals": proposals}) + "\n"
    )


def _as_text(case: Case, say: Messages) -> str:
    lines = []
    for rank, proposal in enumerate(case.proposals, 1):
        edits = [say(f"edit-{edit.kind}", **edit._asdict()) for edit in proposal.edits]
        lines.append(f"  {rank}) {printable('; '.join(edits))}\n")
    if not clear_winner(case.proposals):
        lines.append(f"  {say('tied' if case.proposals else 'no-proposal')}\n")
    source, game, diagnostic, _ = case.error
    place = f"{source}:{diagnostic.line}:{diagnostic.column}: {say('game', game=game)}"
    return printable(f"{place}: {diagnostic.message}") + "\n" + "".join(lines)


def _block_size(sources: Sources) -> int:
    """A search can be slow, so even a small file is shared out among the threads."""
    size = sum(source.size() or 0 for source in sources)
    return min(max(size >> 8, 1 << 16), BLOCK_SIZE)


def _cases(
    paths: Paths,
    report: Output | None,
    out: Output | None,
    observer: Observer,
    options: Mapping[str, Any],
) -> Generator[list[Case], None, None]:
    """With `out`, games that were repaired count as valid in the summary."""
    sources = find_sources(paths)
    job = job_with(options, selects=False, describe=False, block_size=_block_size(sources))
    refuse_to_overwrite(sources, report, out)
    refuse_other_name(out, own_format(sources, out))
    steps = Run(job, partial(work_on_repairs, job, suffix=suffix_of(out), writes=bool(out))).steps(
        all_blocks(sources, job)
    )
    with ExitStack() as stack:
        copy = (
            Joiner(
                stack.enter_context(writing_to(out, observer.may_replace(out))), is_terminal(out)
            )
            if out
            else None
        )
        for step in observer.follow(sources, steps, notify=False):
            if not step.product:
                continue
            cases, text, is_first = step.product
            yield cases
            if copy:
                copy(text, is_first)
                cured = sum(case.is_cured for case in cases)
                observer.summary.add(
                    [("repaired", "", cured), ("valid", "", cured), ("invalid", "", -cured)]
                )


def repairs_in(paths: Paths, out: Output | None, options: Mapping[str, Any]) -> list[Repair]:
    return [
        Repair(
            case.error.source,
            case.game,
            case.error.diagnostic,
            case.proposals,
            bool(case.changes),
        )
        for cases in _cases(paths, None, out, Observer(), options)
        for case in cases
    ]


def repair_files(
    paths: Paths,
    report: Output,
    out: Output | None,
    format: str,
    observer: Observer,
    **options: Any,
) -> Summary:
    say = Messages(options.get("messages", "en"))
    with (
        writing_to(report) as write,
        closing(_cases(paths, report, out, observer, options)) as found,
    ):
        for cases in found:
            write(
                "".join(
                    _as_json(case) if format == "jsonl" else _as_text(case, say) for case in cases
                ).encode()
            )
    return observer.summary
