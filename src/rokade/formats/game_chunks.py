"""Reads a stream straight into the memory of its blocks, cut where games certainly end."""

from typing import IO

from rokade.buffer import unfilled
from rokade.errors import ReadError
from rokade.game.model.block import PADDING
from rokade.pgn.cuts import last_certain_boundary
from rokade.storage.streams import Chunks, blaming_input, ready_chunks

_NEAR = 1 << 14  # bytes from a chunk's end; searching further back is left to the reader of blocks


def _shortened(text: bytearray, size: int) -> bytearray:
    """Copies it only if a profiler or a debugger still holds a view of it."""
    try:
        del text[size:]
    except BufferError:
        return text[:size]
    return text


def game_chunks(stream: IO[bytes], name: str, step: int, most: int = -1) -> Chunks:
    """As `chunks_of`, but without a copy for a chunk that can end where a game does."""
    if most < 0 and (ready := ready_chunks(stream)):
        yield from ready
        return
    rest = b""
    while True:
        # Memory of one size can be used again and again.
        size, full = len(rest), max(step, 2 * len(rest))
        end = full if most < 0 else min(full, size + most)
        text = unfilled(full + len(PADDING))
        text[:size] = rest
        try:
            with blaming_input(name), memoryview(text) as view:
                while size < end and (count := stream.readinto1(view[size:end])):  # type: ignore[attr-defined]
                    size += count
        except ReadError:
            yield from filter(None, [bytes(text[:size])])
            raise
        if size < full:
            yield from filter(None, [bytes(text[:size])])
            return
        most -= (size - len(rest)) * (most > 0)
        cut = last_certain_boundary(text, size, min(step // 8, _NEAR))
        rest = bytes(text[cut or size : size])
        yield _shortened(text, cut) if cut else bytes(text[:size])
