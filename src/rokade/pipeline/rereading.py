"""Reads a text that a run has made itself, to see what is in it."""

from dataclasses import replace
from typing import Any, TypeVar

from rokade.game.model.block import Block
from rokade.game.model.values import fields_of
from rokade.pipeline.job import Job
from rokade.pipeline.run import Run, Work

T = TypeVar("T")


def read_again(block: Block, job: Job, work: Work[T]) -> T:
    """With the job's way of reading, but without its selection."""
    [step] = Run(Job(replace(job.options, jobs=1)), work).steps([block])
    assert step.product is not None
    return step.product


def fields_in(block: Block, job: Job) -> list[dict[str, Any]]:
    return read_again(block, job, lambda batch, _: fields_of(batch))
