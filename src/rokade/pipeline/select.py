"""Copies the games that are wanted, as they are written."""

from collections.abc import Mapping
from typing import Any

from rokade.diagnostics.summary import Summary
from rokade.formats.discovery import find_sources
from rokade.pgn.copying import as_written
from rokade.pipeline.job import job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.outputs import Joiner, refuse_other_name
from rokade.pipeline.run import Run, all_blocks
from rokade.pipeline.write_back import is_one_file
from rokade.storage.output_files import Output, is_terminal, refuse_to_overwrite, writing_to
from rokade.storage.sources import Paths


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
        is_joined = not is_one_file(sources)
        run = Run(job, lambda batch, _: as_written(batch, is_joined))
        for step in observer.follow(sources, run.steps(all_blocks(sources, job))):
            copy(step.product or b"", False)
    return observer.summary
