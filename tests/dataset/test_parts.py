import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import polars
import pyarrow.parquet as pq
import pytest

import oracle
import rokade
from helpers import CLUB, PROJECT, RELEASED, saved, shell

# Exports in small parts, and dies without a chance to tidy up at the given rename.
DYING_RUN = """
import itertools, os, sys, rokade, rokade.dataset.parts
rokade.dataset.parts.PART_BYTES = 1
renames, rename = itertools.count(), os.replace
os.replace = lambda *names: os._exit(9) if next(renames) == int(sys.argv[1]) else rename(*names)
rokade.export(sys.argv[2:], "games/", moves="moves/", partition_by="result", unique=UNIQUE)
"""


def contents(folder):
    return duckdb.sql(f"from '{folder}/**/*.parquet' order by all").fetchall()


@pytest.mark.parametrize("renames", [1, 4, 5, 6, 8, 13])
@pytest.mark.parametrize("unique", [False, True])
def test_resume_after_a_kill(renames, unique):
    text = oracle.collection(40)
    inputs = [
        saved(text, "a.pgn"),
        str(CLUB),
        saved(text + text.replace('White "?', 'White "x'), "b.pgn"),
    ]
    options = {"partition_by": "result", "unique": unique}
    whole = rokade.export(inputs, "whole/", moves="whole-moves/", **options)
    script = DYING_RUN.replace("UNIQUE", str(unique))
    assert subprocess.run([sys.executable, "-c", script, str(renames), *inputs]).returncode == 9
    assert all(pq.read_table(part).num_rows for part in Path("games").rglob("*.parquet"))
    for _ in range(2):
        assert rokade.export(inputs, "games/", moves="moves/", resume=True, **options) == whole
        assert (contents("games"), contents("moves")) == (
            contents("whole"),
            contents("whole-moves"),
        )


def test_resume_does_not_replay_what_is_written(monkeypatch):
    monkeypatch.setattr("rokade.dataset.parts.PART_BYTES", 1)
    inputs = [saved("1. e4 e5 2. Ke3 *\n\n1. d4 *\n", "a.pgn"), saved("1. c4 *\n", "b.pgn")]
    whole = rokade.export(inputs, "out/")
    assert (whole.games, whole.invalid) == (3, 1)
    for path, text in zip(inputs, ["1. e4 e5 2. Ke2 *\n\n1. d4 *\n", "1. c5 *\n"], strict=True):
        written = os.stat(path).st_mtime_ns
        os.utime(saved(text, path), ns=(written, written))  # a change that only a replay can show
    assert rokade.export(inputs, "out/", resume=True) == whole
    assert pq.read_table("out").schema.metadata == {b"rokade.schema_version": b"1"}


def test_resume_reports_an_unreadable_file_again():
    inputs = saved(b"\x1f\x8b broken", "a.pgn.gz"), saved("1. c4 *\n", "b.pgn")
    runs = [shell(f"rokade export {' '.join(inputs)} -o out/ --resume") for _ in range(2)]
    assert [(run.returncode, run.stderr) for run in runs] == [(2, runs[0].stderr)] * 2


def test_resume_from_a_record_of_version_1():
    """The name is what users have on disk, so it must stay readable."""
    saved("1. e4 *\n\n1. d4 *\n\n1. c4 *\n")
    os.utime("games.pgn", ns=(0, 0))
    Path("out").mkdir()
    Path("out/_resume-v1-b95c08b1726865ca-14464ae39d458051-0-0-2").touch()
    rokade.export("games.pgn", "out/", resume=True, min_plies=1)
    assert pq.read_table("out")["game"].to_pylist() == [3]


def test_resume_refuses_changes():
    rokade.export(saved("1. e4 *"), "out/")
    with pytest.raises(ValueError, match="already holds"):
        rokade.export("games.pgn", "out/")
    with pytest.raises(ValueError, match="options have changed"):
        rokade.export("games.pgn", "out/", resume=True, min_elo=1)
    with pytest.raises(ValueError, match="input files have changed"):
        rokade.export(saved("1. e4 e5 *"), "out/", resume=True)


def test_partitions_stay_in_the_folder():
    events = ["../../x", "/etc", "..", "a=b\\c", "é *", "M", "M."]
    text = "".join(
        f"[Event {json.dumps(event, ensure_ascii=False)}]\n1. e4 *\n" for event in [*events, "?"]
    )
    rokade.export(saved(text), "out/", partition_by="event")
    assert {len(part.parts) for part in Path().rglob("*.parquet")} == {3}
    assert not list(Path("out").glob("*."))  # Windows drops a last full stop
    assert set(polars.read_parquet("out/")["event"]) == {*events, None}
    assert set(pq.read_table("out", partitioning=None).column_names).isdisjoint({"event"})


def test_too_many_partitions(monkeypatch):
    monkeypatch.setattr("rokade.dataset.partitions.MAX_PARTITIONS", 3)
    with pytest.raises(ValueError, match="over 3 values"):
        rokade.export(CLUB, "out/", partition_by="game")


@pytest.mark.parametrize(
    ("folder", "columns", "kept"),
    [("killed", ["source", "game", "event"], 2), ("killed-without-keys", ["event"], 0)],
)
def test_resume_an_archive_that_the_first_release_began(folder, columns, kept):
    shutil.copytree(RELEASED / folder, "out")
    shutil.copy(RELEASED / "season.zip", "season.zip")
    for path in ["season.zip", *Path("out").iterdir()]:
        os.utime(path, ns=(0, 0))
    rokade.export("season.zip", "out/", columns=columns, resume=True)
    assert pq.read_table("out")["event"].to_pylist() == [
        member + game for member in "abc" for game in "012"
    ]
    assert sum(part.stat().st_mtime_ns == 0 for part in Path("out").glob("part-*")) == kept


def test_a_folder_has_one_writer_and_is_readable_meanwhile(monkeypatch):
    monkeypatch.setattr("rokade.dataset.parts.PART_BYTES", 1)
    seen, rename = [], os.replace

    def intrude(old, new):
        if Path(new).name == "part-00000-000001.parquet":
            seen.append(polars.read_parquet("out/").height)
            seen.append(shell(f"rokade export {CLUB} -o out/ --resume"))
        rename(old, new)

    monkeypatch.setattr(os, "replace", intrude)
    rokade.export([saved(oracle.collection(40)), "games.pgn"], "out/")
    assert (seen[0], seen[1].returncode, b"another run" in seen[1].stderr) == (40, 2, True)
    assert (polars.read_parquet("out/").height, sorted(os.listdir())) == (80, ["games.pgn", "out"])


def test_resume_misses_a_part():
    rokade.export(CLUB, "out/", partition_by="result")
    next(Path("out").rglob("*.parquet")).unlink()
    with pytest.raises(ValueError, match="missing"):
        rokade.export(CLUB, "out/", partition_by="result", resume=True)


def test_values_that_differ_in_case_get_folders_that_differ_in_more():
    events = ["Club", "club", "CLUB", "cluB"]
    rokade.export(
        saved("".join(f'[Event "{event}"]\n1. e4 *\n' for event in events)),
        "out/",
        partition_by="event",
    )
    assert len({folder.name.lower() for folder in Path("out").glob("event=*")}) == 4
    assert set(polars.read_parquet("out/")["event"]) == set(events)
    assert {row for (row,) in duckdb.sql("select event from 'out/**/*.parquet'").fetchall()} == set(
        events
    )
    assert {game.tags["Event"] for game in rokade.read("out")} == set(events)


def test_the_documented_call_reads_a_null_partition_into_pandas():
    rokade.export(saved('[Date "2024.01.01"] 1. d4 *\n\n1. e4 *'), "games/", partition_by="year")
    page = (PROJECT / "docs/large-datasets.md").read_text()
    names = {}
    exec(page.split("```python\n")[1].split("```")[0], names)
    assert (len(names["games"]), names["games"]["year"].isna().sum()) == (2, 1)
