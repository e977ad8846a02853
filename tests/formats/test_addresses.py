"""Against an S3 server and a web server that the tests start on loopback."""

import os
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import s3fs
from distributed import LocalCluster
from moto.server import ThreadedMotoServer

import oracle
import rokade
from helpers import CLUB, FAULTS, packed, saved
from rokade.storage.object_stores import StoredFolder


@pytest.fixture(scope="module")
def server():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    settings = {
        "AWS_ENDPOINT_URL": "http://{}:{}".format(*server.get_host_and_port()),
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    with mock.patch.dict(os.environ, settings):
        yield
    server.stop()


@pytest.fixture
def s3(server):
    store = s3fs.S3FileSystem(use_listings_cache=False)
    store.mkdir("chess")
    yield store
    store.rm("chess", recursive=True)


def stored(s3, folder):
    parts = sorted(name for name in s3.find(f"chess/{folder}") if name.endswith(".parquet"))
    return pa.concat_tables(pq.read_table(pa.BufferReader(s3.cat(part))) for part in parts)


def test_in_and_out(s3, run):
    s3.pipe(
        {
            "chess/in/a.pgn.zst": packed(CLUB.read_bytes(), "zst"),
            "chess/in/b/c.pgn": CLUB.read_bytes(),
        }
    )
    assert (
        run(
            "export", "s3://chess/in/", "-o", "s3://chess/g.parquet", "--moves", "s3://chess/m/"
        ).exit_code
        == 0
    )
    assert run("translate", "s3://chess/*.parquet", "-o", "s3://chess/a.pgn.gz").exit_code == 0
    assert [game.san for game in rokade.read("s3://chess/a.pgn.gz")] == [
        game.san for game in rokade.read(CLUB)
    ] * 2
    assert set(stored(s3, "m")["source"].to_pylist()) == {
        "s3://chess/in/a.pgn.zst",
        "s3://chess/in/b/c.pgn",
    }
    assert os.listdir() == []


def test_a_failed_run_leaves_no_object(s3, run):
    assert run("export", FAULTS, "-o", "s3://chess/g.parquet", "--invalid", "fail").exit_code == 1
    assert s3.find("chess") == []
    for command in (
        ["validate", "s3://chess/none.pgn"],
        ["translate", CLUB, "-o", "s3://none/a.pgn"],
    ):
        assert run(*command).exit_code == 2


@pytest.mark.parametrize("step", ["admit", "mark", "remove"])
def test_resume_without_renames(s3, step, monkeypatch):
    s3.pipe({f"chess/in/{number}.pgn": oracle.collection(40).encode() for number in range(4)})
    monkeypatch.setattr("rokade.dataset.parts.PART_BYTES", 1)
    real, calls = getattr(StoredFolder, step), []

    def dying(*arguments):
        calls.append(step)
        if len(calls) >= 3:
            raise KeyboardInterrupt
        real(*arguments)

    with mock.patch.object(StoredFolder, step, dying), pytest.raises(KeyboardInterrupt):
        rokade.export("s3://chess/in", "s3://chess/out/", jobs=1)
    rokade.export("s3://chess/in", "s3://chess/out/", resume=True)
    assert stored(s3, "out").equals(rokade.batches("s3://chess/in").read_all())
    s3.pipe("chess/in/0.pgn", b"1. e4 *")
    with pytest.raises(ValueError, match="input files have changed"):
        rokade.export("s3://chess/in", "s3://chess/out/", resume=True)


def test_a_folder_has_one_writer(s3):
    with ExitStack() as stack:
        first = StoredFolder("s3://chess/out", stack, takes_over=False, is_shared=False)
        with pytest.raises(ValueError, match="another run"):
            rokade.export(CLUB, "s3://chess/out/")
        rokade.export(CLUB, "s3://chess/out/", resume=True)
        with pytest.raises(ValueError, match="taken over"):
            first.mark("late", None)


def test_on_dask(s3, monkeypatch):
    monkeypatch.setattr("rokade.pipeline.cluster.RANGE_SIZE", 20_000)
    s3.pipe("chess/a.pgn", oracle.collection(120).encode())
    with LocalCluster(
        n_workers=1, host="127.0.0.1", dashboard_address=None, local_directory="."
    ) as cluster:
        outputs = {"out": "s3://chess/out/", "moves": "s3://chess/m.parquet"}
        rokade.export("s3://chess/a.pgn", **outputs, scheduler=cluster.scheduler_address)
    assert stored(s3, "out").equals(rokade.batches("s3://chess/a.pgn").read_all())
    assert [name for name in s3.find("chess") if "unfinished" in name] == []


@pytest.fixture
def web():
    text = oracle.collection(50).encode()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(403 if "forbidden" in self.path else 200)
            self.send_header("Content-Length", str(len(text)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(text[: len(text) // 2] if "broken" in self.path else text)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(("name", "status"), [("whole", 0), ("broken", 2), ("forbidden", 2)])
def test_a_download_never_shows_its_credentials(web, name, status, run):
    result = run(
        "validate", "--format", "jsonl", f"http://user:hunter2@{web}/{name}.pgn?token=hunter3"
    )
    assert (result.exit_code, "hunter" in result.output) == (status, False)
    assert f"http://{web}/{name}.pgn" in result.output
    assert result.stdout.count("\n") == 50 or status


@pytest.mark.parametrize(
    ("address", "said"), [("gopher://a/b/", "unknown scheme"), ("gs://a/b/", "extra [gs]")]
)
def test_an_unknown_scheme_or_a_missing_driver(address, said, run):
    with mock.patch("fsspec.filesystem", side_effect=ImportError):
        for result in (run("validate", address), run("export", saved("e4"), "-o", address)):
            assert (result.exit_code, said in result.stderr) == (2, True)
    assert os.listdir() == ["games.pgn"]


def test_an_object_is_not_written_over_itself(s3, run):
    s3.pipe("chess/a.pgn", CLUB.read_bytes())
    for given in ("s3://chess/a.pgn", "s3a://chess/a.pgn", "s3://chess/"):
        result = run("translate", given, "-o", "s3://chess/a.pgn", "--limit", "1")
        assert (result.exit_code, s3.cat("chess/a.pgn")) == (2, CLUB.read_bytes())


@pytest.mark.parametrize("given", ["s3://chess/in", "s3://chess/in/*.pgn"])
def test_a_listing_that_fails_is_an_error(s3, given, run):
    s3.pipe("chess/in/a.pgn", CLUB.read_bytes())
    with mock.patch.object(s3fs.S3FileSystem, "_lsdir", side_effect=PermissionError("expired")):
        result = run("export", given, "-o", "out/", "--resume")
    assert (result.exit_code, "expired" in result.stderr) == (2, True)
    assert "4 written" in run("export", given, "-o", "out/", "--resume").stderr


def test_one_file_on_the_hub():
    """The hub's own file class, with its two calls to the server replaced."""
    uploaded = []
    with (
        mock.patch("huggingface_hub.HfApi.repo_info"),
        mock.patch("huggingface_hub.HfFileSystem.exists", return_value=False),
        mock.patch(
            "huggingface_hub.HfApi.upload_file",
            lambda _, path_or_fileobj, **__: uploaded.append(Path(path_or_fileobj).read_text()),
        ),
    ):
        rokade.write(rokade.read(CLUB), "hf://datasets/club/games/a.pgn")
    assert uploaded == [rokade.translate(CLUB.read_text())]
