"""Games as Python objects."""

import io
from collections.abc import Iterator
from typing import Unpack

from rokade.api.game import Game, games_run
from rokade.api.keywords import ReadKeywords, SelectKeywords
from rokade.formats.plain_text import BlockReader
from rokade.game.model.block import Block
from rokade.pipeline.job import Job, job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.run import all_blocks
from rokade.storage.sources import Paths, find_sources


def text_blocks(text: str, job: Job) -> Iterator[Block]:
    stream = io.BytesIO(text.encode(errors="replace"))
    return BlockReader(stream, "<text>", job.input_options._replace(encoding="utf-8")).blocks()


def read(paths: Paths, **options: Unpack[SelectKeywords]) -> Iterator[Game]:
    """Iterates over the games in files and folders, the invalid ones too.

    A file that cannot be read raises `ReadError` when its turn comes.
    """
    # With few games at a time, they are gone again before Python's collector comes to look.
    job = job_with(options, block_size=1 << 16)
    sources = find_sources(paths)
    steps = Observer().follow(sources, games_run(job).steps(all_blocks(sources, job)))
    return (game for step in steps for game in step.product or ())


def parse(text: str, **options: Unpack[ReadKeywords]) -> Game:
    """The one game in `text`. If it is invalid, its `diagnostics` say why.

    >>> game = parse("1. e4 e5 2. Lc4 Pc6 3. Dh5 Pf6 4. Dxf7 mat")
    >>> game.san[-1], game.result, game.ending
    ('Qxf7#', '1-0', 'checkmate')
    >>> parse("1. Lc4").diagnostics[0].message
    '1. Lc4: the bishop on f1 cannot get to c4: the pawn on e2 is in the way'
    """
    job = job_with({"jobs": 1, **options}, selects=False)
    steps = games_run(job).steps(text_blocks(text, job))
    games = [game for step in steps for game in step.product or ()]
    if len(games) != 1:
        raise ValueError(f"expected one game, found {len(games)}")
    return games[0]
