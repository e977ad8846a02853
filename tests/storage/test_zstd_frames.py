"""Wherever a .zst is cut or damaged, that is noticed, and all the blocks before it are given."""

import io
import random
import weakref

import pyarrow as pa
import pytest
import zstandard

from rokade.storage.compression import packing, unpacked

DICE = random.Random(1)
# These become compressed, raw and run-length blocks. The first is as large as a block can be.
TEXTS = [b"1. e4 e5 2. Nf3 " * 8192, DICE.randbytes(300), b" " * 5000, b"1-0\n" * 30]
SKIPPABLE = bytes.fromhex("5a2a4d1803000000") + b"abc"


def frames():
    """Returns the file, where each block ends in it, and where each frame does."""
    data, block_ends, frame_ends = b"", [], []
    for has_checksum in (True, False):
        packer = zstandard.ZstdCompressor(write_checksum=has_checksum).compressobj()
        for text in TEXTS:
            data += packer.compress(text) + packer.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
            block_ends.append(len(data))
        data += packer.flush() + SKIPPABLE
        frame_ends += [len(data) - len(SKIPPABLE), len(data)]
    return data, block_ends, frame_ends


class Trickle(io.BytesIO):
    """As a pipe or a network gives its bytes."""

    def readinto1(self, buffer):
        return super().readinto(buffer[: DICE.randint(1, 50)])


def read(file, step):
    stream, text = unpacked(file, ".zst"), bytearray()
    try:
        while part := stream.read1(step):
            text += part
    except (EOFError, zstandard.ZstdError):
        return text, False
    return text, True


@pytest.mark.parametrize(("opened", "step"), [(io.BytesIO, 1 << 20), (Trickle, 10_000)])
def test_a_cut_at_any_byte(opened, step):
    data, block_ends, frame_ends = frames()
    for size in range(len(data) + 1):
        whole = [text for text, end in zip(TEXTS * 2, block_ends, strict=True) if end <= size]
        assert read(opened(data[:size]), step) == (b"".join(whole), size in frame_ends)


@pytest.mark.parametrize("step", [10_000, 1 << 20])
@pytest.mark.parametrize("header", [b"\xff\xff\xff", b"\xf8\xff\x3f", b"\xf8\xff\xff"])
def test_a_damaged_block_costs_no_earlier_one(step, header):
    data, block_ends, _ = frames()
    for count, end in enumerate(block_ends[:3], 1):
        damaged = data[:end] + header + data[end + 3 :] + bytes(1 << 20)
        assert read(io.BytesIO(damaged), step) == (b"".join(TEXTS[:count]), False)


def test_a_wrong_checksum_comes_after_the_text():
    data, _, (end, *_) = frames()
    assert read(io.BytesIO(data[: end - 4] + bytes(4)), 1 << 20) == (b"".join(TEXTS), False)


@pytest.mark.parametrize("size", [10, -1])
def test_a_reader_that_is_dropped_lets_go_of_its_file(size):
    file = io.BytesIO(frames()[0])
    held = weakref.ref(file)
    assert unpacked(file, ".zst").read(size).startswith(b"1. e4")
    del file
    assert held() is None


def test_a_large_file_that_was_written_here():
    text, file = DICE.randbytes(3 << 20), io.BytesIO()
    with packing(file, ".zst") as stream:
        stream.write(text)
    assert pa.decompress(file.getvalue(), len(text), "zstd", asbytes=True) == text
    assert zstandard.get_frame_parameters(file.getvalue()).has_checksum
    long_note = bytes.fromhex("502a4d1800002000") + bytes(2 << 20)
    assert read(io.BytesIO(long_note + file.getvalue()), 200_000) == (text, True)
