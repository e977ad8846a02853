"""Runs the pipeline with `Game` objects as its product."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from rokade.formats.discovery import find_sources
from rokade.objects.game import Game, games_in
from rokade.pipeline.job import job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.run import Run, all_blocks, text_blocks
from rokade.storage.sources import Paths


def games_at(paths: Paths, options: Mapping[str, Any]) -> Iterator[Game]:
    # With few games at a time, they are gone again before Python's collector comes to look.
    job = job_with(options, block_size=1 << 16)
    sources = find_sources(paths)
    steps = Run(job, partial(games_in, options=job.options)).steps(all_blocks(sources, job))
    return (game for step in Observer().follow(sources, steps) for game in step.product or ())


def only_game_in(text: str, options: Mapping[str, Any]) -> Game:
    job = job_with({"jobs": 1, **options}, selects=False)
    steps = Run(job, partial(games_in, options=job.options)).steps(text_blocks(text, job))
    games = [game for step in steps for game in step.product or ()]
    if len(games) != 1:
        raise ValueError(f"expected one game, found {len(games)}")
    return games[0]
