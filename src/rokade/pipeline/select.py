"""Copies the games that are wanted, as they are written."""

from collections.abc import Mapping
from typing import Any

from rokade.diagnostics.summary import Summary
from rokade.formats.discovery import find_sources
from rokade.game.model.batch import Batch
from rokade.game.model.values import wanted_games
from rokade.pgn.writer import writer_with
from rokade.pipeline.job import job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.outputs import Joiner, refuse_other_name
from rokade.pipeline.run import Run, all_blocks
from rokade.storage.output_files import Output, is_terminal, refuse_to_overwrite, writing_to
from rokade.storage.sources import Paths


def as_written(batch: Batch, index: int) -> bytes:
    """A table's row or a game in an article has no text of its own to copy, and becomes PGN."""
    block, told = batch.block, batch.transcripts.get(index)
    if block.rows or block.document or (told and told.manner == "prose"):
        return writer_with().write(batch, index)
    start, end = batch.span(index)
    text = bytes(block.text[start:end]).removeprefix(b"\xef\xbb\xbf")
    if told and told.refusal == "game-size":
        return text  # its rest may be in the next block
    return text.rstrip() + (b"\r\n\r\n" if b"\r\n" in text[:400] else b"\n\n")


def _copied(batch: Batch, _: object) -> bytes:
    if batch.block.is_overflow:
        return writer_with().write(batch)
    return b"".join([as_written(batch, index) for index in wanted_games(batch)])


def select_games(
    paths: Paths, out: Output | None, observer: Observer, options: Mapping[str, Any]
) -> Summary:
    """Without `out` the games are only counted."""
    job, sources = job_with(options, pictures=observer.wants_pictures), find_sources(paths)
    if out is None:
        for _ in observer.follow(
            sources, Run(job, lambda *_: None).steps(all_blocks(sources, job))
        ):
            pass
        return observer.summary
    refuse_to_overwrite(sources, out)
    refuse_other_name(out, "PGN")
    with writing_to(out, observer.may_replace(out)) as write:
        copy = Joiner(write, is_terminal(out))
        for step in observer.follow(sources, Run(job, _copied).steps(all_blocks(sources, job))):
            copy(step.product or b"", False)
    return observer.summary
