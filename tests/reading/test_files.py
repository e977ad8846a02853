import bz2
import gzip
import lzma
import random
import zipfile
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pytest

import oracle
import rokade
from helpers import CLUB, games_of, saved

TEXT = CLUB.read_text(encoding="utf-8")
SKIPPABLE_FRAME = b"\x50\x2a\x4d\x18\x04\0\0\0size"


def packed(data, suffix):
    module = {"gz": gzip, "bz2": bz2, "xz": lzma}.get(suffix)
    return module.compress(data) if module else pa.compress(data, "zstd", asbytes=True)


def contents(games):
    return [(game.line, game.tags, game.san, game.diagnostics) for game in games]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"]
)
def test_encodings_and_line_ends(encoding, line_end, run):
    data = TEXT.replace("\n", line_end).encode(encoding)
    assert contents(games_of(data)) == contents(rokade.read(CLUB))
    assert run("translate", "--to", "nl", "--keep-layout", "games.pgn").stdout_bytes == data


def test_joined_files_mix_encodings():
    games = games_of(TEXT.encode("cp1252") + TEXT.encode("utf-8-sig") + TEXT.encode("cp1252"))
    assert [game.tags["Site"] for game in games[::4]] == ["Café Het Paard"] * 3


def test_named_encoding():
    (game,) = games_of('[White "Белые"]\n1. e4 *'.encode("cp1251"), encoding="cp1251")
    assert game.tags["White"] == "Белые"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_columns_count_characters(encoding):
    (game,) = games_of("1. e4 {één ½} e9".encode(encoding))
    assert (game.diagnostics[0].line, game.diagnostics[0].column) == (1, 15)


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_archives_of_several_frames(suffix):
    data = (SKIPPABLE_FRAME if suffix == "zst" else b"") + packed(TEXT.encode(), suffix) * 2
    assert rokade.validate(saved(data, f"games.pgn.{suffix}")).valid == 8


def test_folders_and_zip_files():
    Path("club/old").mkdir(parents=True)
    saved(TEXT, "club/A.PGN")
    saved("notes", "club/notes.doc")
    with zipfile.ZipFile("club/old/b.zip", "w") as archive:
        archive.writestr("one.pgn", TEXT)
        archive.writestr("two.pgn", TEXT)
    sources = Counter(game.source for game in rokade.read("club"))
    assert sources == {"club/A.PGN": 4, "club/old/b.zip/one.pgn": 4, "club/old/b.zip/two.pgn": 4}


@pytest.mark.parametrize("suffix", ["gz", "xz", "zst"])
def test_cut_off_archive(suffix, run):
    text = oracle.collection(300).encode()
    data = packed(text, suffix)
    whole = run("validate", "--format", "jsonl", saved(data, f"games.{suffix}")).stdout
    result = run("validate", "--format", "jsonl", saved(data[:-3000], f"games.{suffix}"))
    assert (result.exit_code, "cut off or damaged" in result.stderr) == (2, True)
    assert whole.startswith(result.stdout) and result.stdout.count("\n") > 100


@pytest.mark.parametrize(
    "data",
    [
        b"%PDF-1.4\n1 0 obj\n",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
        random.Random(1).randbytes(9000),
    ],
    ids=["pdf", "word", "noise"],
)
def test_binary_file_gets_one_line(data, run):
    result = run("validate", saved(data))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
