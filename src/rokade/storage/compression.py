"""The compressed formats, by their suffix."""

import io
import os
from importlib import import_module
from typing import IO, Any, cast

from rokade.storage.zstd_frames import FRAME_STARTS, ZstdReader

COMPRESSORS = {".zst": "zstandard", ".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
SIGNATURES = {".zst": FRAME_STARTS, ".gz": (b"\x1f\x8b",)}  # of those that servers apply


class _Streams(io.RawIOBase):
    """One stream after another. CPython's readers stop in silence at one that they cannot read."""

    def __init__(self, file: IO[bytes], new_decompressor: Any) -> None:
        self._file = file
        self._new_decompressor = new_decompressor
        self._decompressor = new_decompressor()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while True:
            packed = b""
            if self._decompressor.eof:
                packed = self._decompressor.unused_data
                while not (packed := packed.lstrip(b"\0")):  # padding may stand between streams
                    if not (packed := self._file.read(io.DEFAULT_BUFFER_SIZE)):
                        return 0
                self._decompressor = self._new_decompressor()
            elif self._decompressor.needs_input:
                packed = self._file.read(io.DEFAULT_BUFFER_SIZE)
                if not packed:
                    raise EOFError("the file ends in the middle of a stream")
            if text := self._decompressor.decompress(packed, len(buffer)):
                buffer[: len(text)] = text
                return len(text)


def is_packed(name: str) -> bool:
    return os.path.splitext(name)[1].lower() in COMPRESSORS


def unpacked(file: IO[bytes], suffix: str) -> IO[bytes]:
    if suffix == ".zst":
        return io.BufferedReader(ZstdReader(file))
    module = import_module(COMPRESSORS[suffix])
    if suffix == ".gz":
        return cast(IO[bytes], module.open(file))
    new = module.BZ2Decompressor if suffix == ".bz2" else module.LZMADecompressor
    return io.BufferedReader(_Streams(file, new))


def packing(file: IO[bytes], suffix: str) -> IO[bytes]:
    """Closing it leaves `file` open."""
    module = import_module(COMPRESSORS[suffix])
    if suffix == ".zst":
        packer = module.ZstdCompressor(write_checksum=True)
        return cast(IO[bytes], packer.stream_writer(file, closefd=False))
    if suffix == ".gz":  # by default it would note the time, and the file's hidden name
        return cast(IO[bytes], module.GzipFile("", "wb", 6, file, mtime=0))
    return cast(IO[bytes], module.open(file, "wb"))
