"""An input that fails costs no game, and leaves every count true."""

import csv
import gzip
import io
import json
import os
import random
import re
import shutil
import sys
import tempfile
from contextlib import chdir, suppress
from pathlib import Path
from unittest import mock

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from hypothesis import given, settings

import oracle
import rokade
from helpers import CLUB, FIXTURES, packed, saved, zipped
from rokade_cli.main import cli
from web_site import WebSite

KINDS = [
    "pgn",
    "pgn.gz",
    "pgn.zst",
    "pgn.bz2",
    "pgn.xz",
    "zip",
    "csv",
    "csv.gz",
    "json",
    "jsonl",
    "parquet",
    "html",
    "utf16.pgn",
]
MOVES = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0"


def file_of(kind, names):
    rows = [{"White": name, "Black": "Zoë", "moves": MOVES} for name in names]
    games = [f'[White "{name}"]\n[Black "Zoë"]\n\n{MOVES}\n\n' for name in names]
    file, text = io.BytesIO(), io.StringIO()
    form, _, packing = kind.partition(".")
    if form == "zip":
        zipped({"a.pgn": "".join(games[:3]), "x.png": "", "b.pgn": "".join(games[3:])}, file)
    elif form == "parquet":
        pq.write_table(pa.Table.from_pylist(rows), file, row_group_size=3)
    elif form == "csv":
        csv.writer(text).writerows([rows[0], *(row.values() for row in rows)])
    elif form == "utf16":
        return "".join(games).encode("utf-16")
    else:
        text.write(
            {
                "json": json.dumps(rows),
                "jsonl": "\n".join(map(json.dumps, rows)),
                "html": f"<pre>{''.join(games)}</pre>",
                "pgn": "".join(games),
            }[form]
        )
    data = file.getvalue() or text.getvalue().encode()
    return packed(data, packing) if packing else data


def export(inputs, options):
    """Returns the status, the count of the closing line, and the players in the folder."""
    result = CliRunner().invoke(
        cli, ["export", *inputs, "-o", "out/", "--resume", *options], catch_exceptions=False
    )
    parts = sorted(Path("out").glob("*.parquet"))
    whites = [name for part in parts for name in pq.read_table(part)["white"].to_pylist()]
    said = re.search(r"(\d+) written", result.stderr)
    return result.exit_code, said and int(said[1]), whites


@given(oracle.SEEDS)
@settings(max_examples=100)
def test_a_failure_at_any_byte_costs_no_game(seed):
    dice = random.Random(seed)
    names = [[f"{file}-{game}" for game in range(dice.randint(4, 12))] for file in range(3)]
    options = dice.choice([[], [], ["--unique"], ["--moves", "moves/"], ["--jobs", "1"]])
    with (
        WebSite() as site,
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        mock.patch("rokade.dataset.parts.PART_BYTES", dice.choice([1, 1 << 20])),
        mock.patch("rokade.pipeline.run._MOST_IN_BUNDLE", dice.choice([1, 128])),
    ):
        site.gives_ranges = dice.random() < 0.5
        kinds = dice.choices(KINDS, k=3)
        inputs = [
            site.put(f"{place}.{kind}", file_of(kind, names[place]))
            for place, kind in enumerate(kinds)
        ]
        everyone = [name for group in names for name in group]
        for _ in range(2):
            name = dice.choice(list(site.files))
            site.breaks = {name: dice.choice([None, *[dice.randrange(len(site.files[name]))] * 4])}
            status, count, whites = export(inputs, options)
            assert status == 2 or whites == everyone
            assert count in (None, len(whites)) and len(set(whites)) == len(whites)
        site.breaks = {}
        for _ in range(2):
            assert export(inputs, options) == (0, len(everyone), everyone)


@pytest.mark.parametrize(
    "command",
    [
        "translate -o old.pgn",
        "export -o old.parquet",
        "repair -o old.pgn",
        "validate --valid-to old.pgn",
        "validate -o old.txt",
    ],
)
def test_an_old_output_is_kept(command, run):
    old = Path(saved("earlier", command.split()[-1]))
    result = run(*command.split(), CLUB, saved(packed(CLUB.read_bytes(), "gz")[:-20], "cut.pgn.gz"))
    assert (result.exit_code, old.read_text()) == (2, "earlier")
    assert f"{old}: is left as it was" in result.stderr
    assert not re.search(r"[1-9]\d* written", result.stderr)


def test_a_dropped_download_goes_on_by_range(site):
    site.gives_ranges, site.most_at_once = True, 500
    assert rokade.validate(site.put("a.pgn", CLUB.read_bytes())).valid == 4
    assert site.asked("Range")[:3] == [None, "bytes=500-", "bytes=1000-"]


@pytest.mark.parametrize(
    ("name", "headers", "body"),
    [
        ("2024/01", {"Content-Type": "application/json; charset=utf-8"}, file_of("json", "ab")),
        (
            "user",
            {"Content-Type": "application/x-ndjson", "Content-Encoding": "gzip"},
            gzip.compress(file_of("jsonl", "ab")),
        ),
        ("a.pgn.gz", {"Content-Encoding": "gzip"}, file_of("pgn.gz", "ab")),
        ("a.pgn.gz", {"Content-Encoding": "gzip"}, gzip.compress(file_of("pgn.gz", "ab"))),
        ("a.pgn", {"Content-Type": "text/html"}, file_of("pgn", "ab")),
        ("get", {"Content-Type": "application/zip"}, file_of("zip", "ab")),
        ("a.zip", {"Content-Encoding": "zstd"}, packed(file_of("zip", "ab"), "zst")),
        ("a.zip.zst", {}, packed(file_of("zip", "ab"), "zst")),
    ],
    ids=range(8),
)
def test_an_address_takes_one_request(site, name, headers, body):
    site.headers = headers
    assert rokade.export(site.put(name, body), "out/").valid == 2
    assert len(site.requests) == 1


def test_a_view_of_a_buffer_is_no_damage():
    views = []

    def profiler(frame, *_):
        for value in frame.f_locals.values():
            with suppress(ValueError):  # it has been released
                views.append(memoryview(value) if isinstance(value, memoryview) else None)

    path = saved(packed(oracle.collection(200).encode(), "zst"), "a.pgn.zst")
    sys.setprofile(profiler)
    try:
        summary = rokade.validate(path, jobs=1)
    finally:
        sys.setprofile(None)
    assert summary.games == 200


def test_an_error_of_ours_is_no_damage():
    path = saved(packed(b"1. e4 *\n" * 200_000, "gz"), "a.pgn.gz")
    with (
        mock.patch("rokade.formats.plain_text.last_certain_boundary", side_effect=IndexError),
        pytest.raises(IndexError),
    ):
        rokade.validate(path)


@pytest.mark.parametrize("sentences", [12_000, 120_000])
@pytest.mark.parametrize("tags", ["", '[White "A"]\n\n'])
def test_sentences_between_two_games_cost_neither(sentences, tags):
    between = "Dit is een zin over de gezellige clubavond.\n" * sentences
    games = list(rokade.read(saved(f"{tags}{MOVES}\n\n{between}\n{tags}1. d4 d5 0-1\n")))
    assert [(game.valid, game.plies) for game in games] == [(True, 6), (True, 2)]


@pytest.mark.parametrize("folder", ["killed", "cut-short"])
def test_resume_what_the_second_release_began(folder):
    """It called the second of these finished, after an input had failed."""
    shutil.copytree(FIXTURES / "release-0.1-resume-v2" / folder, "out")
    inputs = [saved(f'[Event "{name}"]\n1. e4 *\n\n' * 2, f"{name}.pgn") for name in "abc"]
    for path in [*inputs, *Path("out").iterdir()]:
        os.utime(path, ns=(0, 0))
    assert rokade.export(inputs, "out/", columns=["event", "game"], resume=True).written == 6
    assert pq.read_table("out")["event"].to_pylist() == list("aabbcc")
    assert Path("out/part-00000-000000.parquet").stat().st_mtime_ns == 0


def test_resume_from_a_record_of_version_3():
    shutil.copytree(FIXTURES / "release-0.2-resume-v3" / "killed", "out")
    text = '[Event "{0}"]\n[Site ""]\n[UTCDate "2024.01.02"]\n1. e4 *\n\n[Event "{0}"]\n1. e4 e5 2. Pf3 Pc6 3. Lb6 a6 4. La4 *\n\n'
    inputs = [saved(text.format(name), f"{name}.pgn") for name in "abc"]
    for path in [*inputs, *Path("out").iterdir()]:
        os.utime(path, ns=(0, 0))
    assert rokade.export(inputs, "out/", resume=True).written == 6
    assert Path("out/part-00000-000000.parquet").stat().st_mtime_ns == 0
    assert [game.pgn() for game in rokade.read("out")] == [
        game.pgn() for game in rokade.read(inputs)
    ]
