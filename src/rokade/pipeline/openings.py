"""Reads a table or a PGN file of named openings, as any other games are read."""

from rokade.formats.discovery import find_sources
from rokade.game.model.values import fields_of
from rokade.game.openings import Openings
from rokade.pipeline.job import Job, ReadOptions
from rokade.pipeline.observer import Observer
from rokade.pipeline.run import Run, all_blocks
from rokade.storage.sources import Paths


def read_openings(paths: Paths) -> Openings:
    job, sources = Job(ReadOptions(jobs=1), describe=False), find_sources(paths)
    run = Run(job, lambda batch, _: fields_of(batch))
    openings: dict[str, tuple[str, str]] = {}
    for step in Observer().follow(sources, run.steps(all_blocks(sources, job))):
        for game in step.product or ():
            if not game["valid"]:
                raise ValueError(f"{game['source']}: opening {game['game']} is not a legal line")
            tags = {name.lower(): value for name, value in game["tags"].items()}
            name = tags.get("opening") or tags.get("name", "")
            variation = ", ".join(filter(None, map(tags.get, ("variation", "subvariation"))))
            name = ": ".join(filter(None, (name, variation)))
            if name or tags.get("eco"):
                openings.setdefault(game["final_fen"], (tags.get("eco", ""), name))
    if not openings:
        raise ValueError("--openings has no lines with an ECO code or a name")
    return openings
