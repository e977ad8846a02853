import io
import re

import pytest

import oracle
import rokade
from helpers import FAULTS, saved
from rokade.formats.discovery import find_sources
from rokade.notation.languages import LANGUAGES
from rokade.objects.game import games_in
from rokade.pgn.writer import PgnWriter
from rokade.pipeline.job import Job, ReadOptions
from rokade.pipeline.run import Run, all_blocks
from rokade.selection.selection import Selection

TYPED = "A - B\n1. e4, e5 2. Pf3 Pc9\n\nC - D\n1. d4 {één} d5 remise\n\n"


def bare_lines(width):
    games = (
        game.san
        for game in rokade.read(io.StringIO(oracle.collection(200)))
        if "FEN" not in game.tags
    )
    return "".join(
        " ".join(san[first : first + width]) + "\n"
        for san in games
        for first in range(0, len(san), width)
    )


TEXTS = {
    "pgn": lambda: (
        oracle.collection(300) + FAULTS.read_text() + "1. e4 {open\n\n" + oracle.collection(40)
    ),
    "no results": lambda: re.sub(r" (\*|1-0|0-1|1/2-1/2)\n", "\n", oracle.collection(300) * 2),
    "typed": lambda: (TYPED + "{" + "lang " * 200 + "}\n" + "1. c4 *\n\n") * 400,
    "one a line": lambda: bare_lines(200) * 40,
    "one a line, wrapped": lambda: bare_lines(14) * 40,
    "one line": lambda: '[Event "a"] 1. e4 {é} e5+ 1-0 ' * 12_000,
}


def outcome(block_size, jobs):
    job = Job(ReadOptions(jobs=jobs), Selection(sample=0.9), block_size=block_size)
    writer = PgnWriter(LANGUAGES["nl"])
    run = Run(
        job,
        lambda batch, diagnostics: (games_in(batch, diagnostics, job.options), writer.write(batch)),
    )
    products = [step.product for step in run.steps(all_blocks(find_sources("games.pgn"), job))]
    return (
        len(products),
        [game for games, _ in products for game in games],
        b"".join(pgn for _, pgn in products),
    )


@pytest.mark.parametrize("kind", TEXTS)
def test_block_size_and_jobs_change_nothing(kind, monkeypatch):
    monkeypatch.setattr("rokade.formats.plain_text._LEAST_FOR_TRIAL", 270_000)
    saved(TEXTS[kind]())
    blocks, *whole = outcome(1 << 24, 1)
    assert blocks == 1
    for block_size, jobs in [(5000, 1), (40_000, 4)]:
        blocks, *cut = outcome(block_size, jobs)
        assert blocks > 1
        assert cut == whole


def test_an_error_in_one_thread_ends_the_run():
    job = Job(ReadOptions(jobs=3), block_size=20_000)
    saved(oracle.collection(300))
    with pytest.raises(ZeroDivisionError):
        list(
            Run(job, lambda batch, _: 1 // (batch.first_game == 1)).steps(
                all_blocks(find_sources("games.pgn"), job)
            )
        )


@pytest.mark.parametrize("jobs", [1, 3])
def test_small_files_share_a_batch_and_keep_their_order(jobs):
    large = "1. d4 d5 *\n\n" * 3000
    names = [saved(large if n % 140 == 9 else "1. e4 *", f"{n}.pgn") for n in range(300)]
    batches = list(rokade.batches(names, jobs=jobs))
    sources = [name for batch in batches for name in batch["source"].to_pylist()]
    assert sources == [
        name for n, name in enumerate(names) for _ in range(3000 if n % 140 == 9 else 1)
    ]
    assert len(batches) < 15


@pytest.mark.parametrize("jobs", [1, 3])
def test_files_past_the_limit_are_not_complained_of(run, jobs):
    files = [saved("1. d4 d5 *\n\n" * 3000), saved("", "empty.pgn"), "missing.pgn"]
    result = run("translate", "-q", "--jobs", jobs, "--limit", 2, *files)
    assert (result.exit_code, result.stderr, result.stdout.count("1. d4")) == (0, "", 2)
