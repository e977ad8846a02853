"""Shares games out over the files of a folder: so many in each, or by the value of a tag."""

import os
import re
import unicodedata
from collections import defaultdict

from rokade.storage.folders import AnyFolder
from rokade.storage.output_files import blaming

_UNSAFE = re.compile(r"[^\w ,.()+=-]|^[ .-]|[ .]$")
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # Windows opens these anywhere
_MOST_WAITING = 16 << 20  # bytes


class Split:
    """Files are filled in the staging folder, and get their names only when they are whole."""

    def __init__(self, folder: AnyFolder, size: int | None) -> None:
        if any(name.lower().endswith(".pgn") for name in folder.files()):
            raise ValueError(f"{folder.name} already holds games; remove it or choose another")
        self._folder = folder
        self._size = size
        self._count = 0
        self._names: dict[str, str] = {}
        self._taken: set[str] = set()
        self._waiting: dict[str, bytearray] = defaultdict(bytearray)
        self._waiting_size = 0
        self._unfinished: dict[str, None] = {}
        self._last = ""

    def _name_for(self, value: str) -> str:
        if value not in self._names:
            stem = (
                _UNSAFE.sub("_", unicodedata.normalize("NFC", value))
                if value.strip("? ")
                else "unknown"
            )
            stem = "_" * bool(_DEVICE.match(stem)) + stem.encode()[:200].decode(errors="ignore")
            name, copy = stem, 1
            while name.casefold() in self._taken:  # as macOS and Windows compare names
                copy += 1
                name = f"{stem}~{copy}"
            self._taken.add(name.casefold())
            self._names[value] = f"{name}.pgn"
        return self._names[value]

    def add(self, text: bytes, value: str | None) -> None:
        """A game with its tag's value, or with None more of the last game."""
        if value is not None and self._size:
            if self._count % self._size == 0:
                self.finish()
            self._last = f"games-{self._count // self._size + 1:05}.pgn"
            self._count += 1
        elif value is not None:
            self._last = self._name_for(value if value.strip("? ") else "")
        self._waiting[self._last] += text
        self._waiting_size += len(text)
        if self._waiting_size > _MOST_WAITING:
            self._flush()

    def _flush(self) -> None:
        for name, text in self._waiting.items():
            with (
                blaming(self._folder.name),
                open(os.path.join(self._folder.staging, name), "ab") as file,
            ):
                file.write(text)
            self._unfinished[name] = None
        self._waiting.clear()
        self._waiting_size = 0

    def finish(self) -> None:
        self._flush()
        for name in self._unfinished:
            self._folder.admit(name, name)
        self._unfinished.clear()
