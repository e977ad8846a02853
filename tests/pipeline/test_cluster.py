"""On a real cluster of worker processes, on loopback."""

import gzip
import io
import os
import signal
from contextlib import ExitStack, suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import oracle
import rokade
from helpers import CLUB, FAULTS, saved
from rokade.pipeline.observer import Observer
from rokade.storage.folders import Folder, stage


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("dask"))
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=folder,
    ) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def inputs(monkeypatch):
    monkeypatch.setattr("rokade.pipeline.cluster.RANGE_SIZE", 30_000)
    text = oracle.collection(300) + FAULTS.read_text()
    return [saved(text), saved(gzip.compress(text.encode()), "more.pgn.gz"), FAULTS]


@pytest.mark.parametrize("format", ["jsonl", "html"])
def test_validate(address, inputs, run, format):
    local = run("validate", "--format", format, *inputs, "missing.pgn")
    remote = run("validate", "--format", format, *inputs, "missing.pgn", "--scheduler", address)
    assert (remote.exit_code, remote.stdout, remote.stderr) == (2, local.stdout, local.stderr)


def test_export(address, inputs):
    local = rokade.export(inputs, "local.parquet", moves="local-moves.parquet", sample=0.8)
    assert (
        rokade.export(inputs, "games.parquet", moves="moves/", sample=0.8, scheduler=address)
        == local
    )
    assert pq.read_table("games.parquet").equals(pq.read_table("local.parquet"))
    assert pq.read_table("moves").equals(pq.read_table("local-moves.parquet"))
    assert len(os.listdir("moves")) > 8
    assert not list(Path().glob(".*"))


@pytest.mark.parametrize("name", ["frames.pgn.zst", "groups.parquet"])
def test_one_packed_file_is_cut(address, inputs, name):
    text = Path(inputs[0]).read_bytes()
    frames = [
        pa.compress(text[at : at + 9000], "zstd", asbytes=True) for at in range(0, len(text), 9000)
    ]
    saved(b"".join(frames), "frames.pgn.zst")
    pq.write_table(rokade.batches(inputs[0], with_pgn=True).read_all(), "groups.parquet", 20)
    assert rokade.export(name, "games/", scheduler=address) == rokade.export(name, "local.parquet")
    assert pq.read_table("games").equals(pq.read_table("local.parquet"))
    assert len(list(Path("games").glob("*.parquet"))) > 4
    reports = [io.BytesIO(), io.BytesIO()]
    for report, scheduler in zip(reports, (None, address), strict=True):
        rokade.validate(name, report=report, format="jsonl", scheduler=scheduler)
    assert reports[0].getvalue() == reports[1].getvalue()


def test_a_worker_is_killed(address, inputs):
    marker, folder = Path("killed").resolve(), Path("games").resolve()

    class Assassin(WorkerPlugin):
        def transition(self, key, start, finish, **_):
            """Once, just after a task has written its part and before the scheduler hears of it."""
            if finish == "memory" and "run_task" in key and len(os.listdir(folder)) > 3:
                with suppress(FileExistsError):
                    marker.touch(exist_ok=False)
                    os.kill(os.getpid(), signal.SIGKILL)

    with Client(address, set_as_default=False) as client:
        client.register_plugin(Assassin(), name="assassin")
        rokade.export(inputs, "games/", scheduler=address)
        client.unregister_worker_plugin("assassin")
    rokade.export(inputs, "local.parquet")
    assert marker.exists()
    assert pq.read_table("games").equals(pq.read_table("local.parquet"))


@pytest.mark.parametrize(
    "command",
    [
        ("export", "-o", "x/", "--unique"),
        ("export", "-o", "x/", "--resume"),
        ("export", "-o", "x/", "--limit=1"),
        ("validate", "--valid-to=x"),
    ],
)
def test_refused_by_name(command, address, run):
    result = run(*command, CLUB, "--scheduler", address)
    assert (result.exit_code, command[-1].partition("=")[0] in result.stderr) == (2, True)


def test_a_failed_run_leaves_no_parts(address, inputs, run):
    assert (
        run("export", *inputs, "-o", "out/", "--invalid", "fail", "--scheduler", address).exit_code
        == 1
    )
    assert not [*Path().rglob("*.parquet"), *Path().glob(".*")]


def test_partitions_are_counted_over_all_tasks(address, monkeypatch):
    monkeypatch.setattr("rokade.dataset.partitions.MAX_PARTITIONS", 3)
    files = [saved(f'[Event "{name}"]\n1. e4 *', f"{name}.pgn") for name in "abcd"]
    with pytest.raises(ValueError, match="over 3 values"):
        rokade.export(files, "out/", partition_by="event", scheduler=address)


def test_a_task_that_outlives_its_run_cannot_reach_the_folder():
    with ExitStack() as stack:
        staging = Folder("out", stack).staging
    rokade.export(CLUB, "out/")
    with pytest.raises(OSError, match="No such file"):
        stage(staging, b"late")
    assert pq.read_table("out").num_rows == 4


def test_a_cluster_without_workers_is_mentioned():
    with LocalCluster(
        n_workers=0, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:

        class Helper(Observer):
            def no_workers(self, address):
                cluster.scale(1)

        assert (
            rokade.validate(CLUB, scheduler=cluster.scheduler_address, observer=Helper()).valid == 4
        )
