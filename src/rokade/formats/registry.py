"""The kinds of input. A new one is a module with a `read` function, and a line in `FORMATS`."""

import os
from collections.abc import Iterator
from importlib import import_module
from typing import IO, Literal, NamedTuple

from rokade.errors import ReadError
from rokade.formats.options import InputOptions
from rokade.game.model.block import Block
from rokade.storage.compression import COMPRESSORS
from rokade.storage.sources import Source
from rokade.storage.streams import Chunks, chunks_of


class OpenInput(NamedTuple):
    """A file or a member of an archive, unpacked."""

    file: IO[bytes]
    name: str
    suffix: str
    source: Source
    options: InputOptions

    def chunks(self, most: int = -1) -> Chunks:
        return chunks_of(self.file, self.name, most, self.options.block_size)


class Format(NamedTuple):
    kind: Literal["text", "document", "table", "archive"]
    module: str  # within `rokade.formats`
    suffixes: str
    media_types: str = ""  # by which a web server names it
    seeks: bool = False
    extra: str = ""  # that installs its library
    is_found: bool = True  # in a folder or an archive

    def read(self, file: OpenInput) -> Iterator[Block]:
        """A document's module gives a `Page`, a table's batches of rows, and text's blocks."""
        try:
            read = import_module(f"rokade.formats.{self.module}").read
        except ModuleNotFoundError:
            if not self.extra:
                raise
            raise ReadError(
                file.name, "needs-extra", f"pip install 'rokade[{self.extra}]'"
            ) from None
        if self.kind == "text":
            yield from read(file)
        else:
            yield from import_module(f"rokade.formats.{self.kind}s.blocks").blocks_of(read, file)


_OFFICE = "application/vnd.openxmlformats-officedocument"
TEXT = Format("text", "plain_text", ".pgn .txt", "application/x-chess-pgn")
ARCHIVE = Format("archive", "", ".zip", "application/zip application/x-zip-compressed", seeks=True)
FORMATS = [
    TEXT,
    ARCHIVE,
    Format("document", "documents.html", ".html .htm .xhtml", "text/html application/xhtml+xml"),
    Format("document", "documents.markdown", ".md .markdown .mdx", "text/markdown"),
    Format("document", "documents.mhtml", ".mhtml .mht", "multipart/related"),
    Format("document", "documents.epub", ".epub", "application/epub+zip"),
    Format(
        "document", "documents.open_document", ".odt", "application/vnd.oasis.opendocument.text"
    ),
    Format("document", "documents.pdf", ".pdf", "application/pdf", extra="documents"),
    Format(
        "document",
        "documents.wikitext",
        ".wiki .wikitext .mediawiki",
        "text/x-wiki",
        extra="documents",
    ),
    Format("table", "tables.excel", ".xlsx", f"{_OFFICE}.spreadsheetml.sheet", extra="documents"),
    Format("document", "documents.word", ".docx", f"{_OFFICE}.wordprocessingml.document"),
    Format("table", "tables.parquet", ".parquet", "application/vnd.apache.parquet", seeks=True),
    Format("table", "tables.csv", ".csv .tsv", "text/csv text/tab-separated-values"),
    # Beside games, such a file mostly holds their positions or a test suite.
    Format("table", "tables.epd", ".epd", is_found=False),
    Format("table", "tables.json", ".json", "application/json"),
    Format(
        "table", "tables.json_lines", ".jsonl .ndjson", "application/x-ndjson application/jsonl"
    ),
]
IN_MEMORY = Format("table", "tables.arrow", "")
BY_SUFFIX = {suffix: format for format in FORMATS for suffix in format.suffixes.split()}
SUFFIX_BY_MEDIA_TYPE = {
    "application/gzip": ".gz",
    "application/x-gzip": ".gz",
    "application/zstd": ".zst",
    "application/x-bzip2": ".bz2",
    "application/x-xz": ".xz",
} | {name: format.suffixes.split()[0] for format in FORMATS for name in format.media_types.split()}


def suffix_in(name: str) -> str:
    """Returns the suffix that says the format, so `.pgn` for `games.PGN.zst`."""
    stem, suffix = os.path.splitext(name.lower())
    return os.path.splitext(stem)[1] if suffix in COMPRESSORS else suffix


def format_of(name: str) -> Format:
    """A name that says nothing stands for text."""
    return BY_SUFFIX.get(suffix_in(name), TEXT)
