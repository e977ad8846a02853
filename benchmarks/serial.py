"""The share of a run's processor time that more cores cannot shorten.

It is the time of the thread that reads and keeps order, here barred from other work, and the time
that the others spend in the steps that hold the GIL throughout. What is done only once is left
out: starting, and writing the last part.
"""

import io
import threading
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

import pyarrow as pa

import rokade
from racing import row
from rokade.dataset import parts
from rokade.formats import game_chunks
from rokade.pipeline import run, tables
from rokade.workers import Workers

# As pzstd writes a Lichess dump.
FRAME = 32 << 20
SIZE_HINT = bytes.fromhex("502a4d1804000000")


def in_frames(path: Path, out: Path) -> Path:
    with path.open("rb") as plain, out.open("wb") as packed:
        while part := plain.read(FRAME):
            frame = pa.compress(part, "zstd", asbytes=True)
            packed.write(SIZE_HINT + len(frame).to_bytes(4, "little") + frame)
    return out


def serial_share(work: Callable[[], object]) -> tuple[float, float]:
    """And the processor time of the whole."""
    held = []

    def clocked(step: Callable[..., object]) -> Callable[..., object]:
        def timed(*arguments: object) -> object:
            began, result = time.thread_time(), step(*arguments)
            if threading.current_thread() is not threading.main_thread():
                held.append(time.thread_time() - began)
            return result

        return timed

    finish = parts.PartsFolder.finish

    def finish_uncounted(folder: parts.PartsFolder, is_whole: bool) -> None:
        began = time.thread_time()
        finish(folder, is_whole)
        held.append(began - time.thread_time())

    with (
        patch.object(parts.PartsFolder, "finish", finish_uncounted),
        patch.object(Workers, "_take_over", lambda _: False),
        patch.object(run, "_BLOCKS_ALONE", 0),
        patch.object(
            game_chunks, "last_certain_boundary", clocked(game_chunks.last_certain_boundary)
        ),
        patch.object(run, "tally", clocked(run.tally)),
        patch.object(tables._Tables, "take", clocked(tables._Tables.take)),
    ):
        serial, whole = time.thread_time(), time.process_time()
        work()
        serial, whole = time.thread_time() - serial, time.process_time() - whole
    return (serial + sum(held)) / whole, whole


def serial_shares(large: Path, scratch: Path) -> None:
    packed = in_frames(large, scratch / "frames.pgn.zst")
    for label, work in {
        "validate": lambda: rokade.validate(packed, report=io.BytesIO(), jobs=4),
        "export to a folder": lambda: rokade.export(packed, f"{mkdtemp(dir=scratch)}/", jobs=4),
    }.items():
        share, whole = min(serial_share(work) for _ in range(2))
        note = f"of {whole / large.stat().st_size * 1e9:.1f} s a GB"
        row(f"{label}, .zst in frames, serial share", 100 * share, note, "%")
