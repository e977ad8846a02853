"""The compressed formats, by their suffix."""

import io
import sys
from functools import partial
from importlib import import_module
from typing import IO, Any

_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
COMPRESSORS = {".zst": _ZSTD, ".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
SIGNATURES = {".zst": b"\x28\xb5\x2f\xfd", ".gz": b"\x1f\x8b"}  # of those that servers apply
_LONGEST_WINDOW = 31  # as `zstd --long=31` writes it
_STRIDE = 1 << 20


class Streams(io.RawIOBase):
    """One stream after another. CPython's readers stop in silence at one that they cannot read."""

    def __init__(self, file: IO[bytes], new_decompressor: Any, stride: int, padding: bytes) -> None:
        self._stride = stride
        self._padding = padding  # that may stand between streams
        self._file = file
        self._new_decompressor = new_decompressor
        self._decompressor = new_decompressor()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        text = self.piece(len(buffer))
        buffer[: len(text)] = text
        return len(text)

    def piece(self, most: int) -> bytes:
        while True:
            packed = b""
            if self._decompressor.eof:
                packed = self._decompressor.unused_data
                while not (packed := packed.lstrip(self._padding)):
                    if not (packed := self._file.read(self._stride)):
                        return b""
                self._decompressor = self._new_decompressor()
            elif self._decompressor.needs_input:
                packed = self._file.read(self._stride)
                if not packed:
                    raise EOFError("the file ends in the middle of a stream")
            if text := self._decompressor.decompress(packed, most):
                return bytes(text)


def _zstd_options() -> dict[str, Any]:
    window = import_module(_ZSTD).DecompressionParameter.window_log_max
    return {"options": {window: _LONGEST_WINDOW}}


def zstd_in_strides(file: IO[bytes]) -> Streams:
    """It seldom needs the GIL, but damage takes along the text just before it."""
    new = partial(import_module(_ZSTD).ZstdDecompressor, **_zstd_options())
    return Streams(file, new, _STRIDE, b"")


def unpacked(file: IO[bytes], suffix: str) -> IO[bytes]:
    module = import_module(COMPRESSORS[suffix])
    if suffix in (".bz2", ".xz"):
        new = module.BZ2Decompressor if suffix == ".bz2" else module.LZMADecompressor
        return io.BufferedReader(Streams(file, new, io.DEFAULT_BUFFER_SIZE, b"\0"))
    options = _zstd_options() if suffix == ".zst" else {}
    stream: IO[bytes] = module.open(file, **options)
    return stream


def packing(file: IO[bytes], suffix: str) -> IO[bytes]:
    """Closing it leaves `file` open."""
    module = import_module(COMPRESSORS[suffix])
    # By default gzip would note the time, and the file's hidden name.
    stream: IO[bytes] = (
        module.GzipFile("", "wb", 6, file, mtime=0) if suffix == ".gz" else module.open(file, "wb")
    )
    return stream
