import gzip
import io
from pathlib import Path
from unittest import mock

import pyarrow as pa
import pytest

import oracle
import rokade
from rokade.formats import read_ahead
from rokade.formats.inputs import read_blocks
from rokade.formats.options import InputOptions
from rokade.pipeline.ranges import ranges_of
from rokade.storage.sources import Source


def in_frames(text, size=3000, hints=False):
    """Cut anywhere, as pzstd does, which also notes each frame's size before it."""
    packed = [
        pa.compress(text[start : start + size], "zstd", asbytes=True)
        for start in range(0, len(text), size)
    ]
    hint = bytes.fromhex("502a4d1804000000")
    return b"".join((hint + len(frame).to_bytes(4, "little")) * hints + frame for frame in packed)


@pytest.fixture(autouse=True)
def _small(monkeypatch):
    monkeypatch.setattr(read_ahead, "_LEAST_PACKED", 2000)
    monkeypatch.setattr(read_ahead, "_MOST_BLOCKS_AT_ONCE", 1)
    monkeypatch.setattr(read_ahead, "_MOST_AHEAD", 4000)
    monkeypatch.setattr(read_ahead, "_LARGEST_PACKED", 8000)


def outcome(path, jobs):
    games = []
    try:
        games += ((game.game, game.line, game.uci) for game in rokade.read(path, jobs=jobs))
    except rokade.ReadError as error:
        return games, error.cause
    return games, None


@pytest.mark.parametrize("hints", [False, True])
def test_threads_read_what_one_does(hints):
    text = oracle.collection(60).encode() * 2
    whole = in_frames(text, hints=hints)
    flipped = whole[:5000] + bytes(40) + whole[5040:]
    for data in (
        whole,
        whole + in_frames(text, 10**6) + whole,
        whole[:-9],
        whole + b"junk",
        whole + bytes(100),
        in_frames(text * 20, 10**7)[:-9],
        flipped,
    ):
        Path("a.pgn.zst").write_bytes(data)
        ahead = [outcome("a.pgn.zst", jobs) for jobs in (2, 8)]
        with mock.patch.object(read_ahead, "_LARGEST_PACKED", 10**9):
            assert ahead == [outcome("a.pgn.zst", 1)] * 2
    Path("a.pgn.zst").write_bytes(whole)
    assert [game[2] for game in outcome("a.pgn.zst", 8)[0]] == [
        game.uci for game in rokade.read(io.BytesIO(text))
    ]


@pytest.mark.parametrize(
    "middle", [b"", "1. e4 e5 2. Nf3 *".encode("utf-16"), b"{" + b"a" * 90_000], ids=len
)
def test_blocks_that_other_threads_have_cut(middle, monkeypatch):
    monkeypatch.setattr("rokade.pipeline.tables.BLOCK_SIZE", 40_000)
    monkeypatch.setattr(read_ahead, "_MOST_AHEAD", 250_000)
    monkeypatch.setattr(read_ahead, "_LARGEST_PACKED", 100_000)
    text = oracle.collection(150).encode()
    Path("a.pgn.zst").write_bytes(in_frames(text * 8 + middle + text * 4, 300_000))
    assert outcome("a.pgn.zst", 8) == outcome("a.pgn.zst", 2) == outcome("a.pgn.zst", 1)
    if not middle:
        plain, cut = [rokade.batches("a.pgn.zst", jobs=jobs).read_all() for jobs in (1, 8)]
        assert cut.equals(plain)
        assert list(map(len, cut["game"].chunks)) != list(map(len, plain["game"].chunks))


def skippable(content, kind=0):
    return bytes([0x50 + kind, 0x2A, 0x4D, 0x18]) + len(content).to_bytes(4, "little") + content


DECOY = in_frames(b'[Event "Decoy"]\n\n1. a3 *\n\n')
NOTES = {
    "empty": skippable(b""),
    "magic": skippable(DECOY[:4]),
    "small size": skippable((40).to_bytes(4, "little")),
    "large size": skippable((5000).to_bytes(4, "little")),
    "frame": skippable(DECOY, 15),
    "skippable": skippable(skippable(DECOY)[:8]),
    "long": skippable(DECOY * 100),
    "longer": skippable(DECOY * 400),
}


def with_notes(text, note):
    """At the start, between all frames, and at the end."""
    frames = [in_frames(text[start : start + 3000]) for start in range(0, len(text), 3000)]
    return note.join([b"", *frames, b""])


@pytest.mark.parametrize("note", NOTES.values(), ids=NOTES)
def test_a_skippable_frame_may_hold_anything(note):
    text = oracle.collection(60).encode() * 2
    Path("a.pgn").write_bytes(text)
    Path("a.pgn.zst").write_bytes(with_notes(text, note))
    assert [outcome("a.pgn.zst", jobs) for jobs in (1, 2, 8)] == [outcome("a.pgn", 1)] * 3
    ranges = ranges_of(Source("a.pgn.zst", "a.pgn.zst"), 8000, None)
    blocks = read_blocks(ranges, InputOptions())
    assert len(ranges) > 2
    assert b"".join(block.text[: block.size] for block in blocks) == text


def test_a_skippable_frame_under_a_content_encoding(site):
    site.headers = {"Content-Encoding": "gzip"}
    body = gzip.compress(with_notes(oracle.collection(5).encode(), NOTES["frame"]))
    assert rokade.validate(site.put("a.pgn.zst", body)).valid == 5
