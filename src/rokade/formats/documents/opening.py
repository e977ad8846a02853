"""Reads a document into one block."""

from functools import partial
from typing import IO

from rokade import limits
from rokade.errors import ReadError
from rokade.formats.documents.web import read_html, read_markdown
from rokade.formats.plain_text import file_encoding
from rokade.game.document import Document, Replacement
from rokade.game.model.block import Block, block_of
from rokade.storage.decoding import encoding_of


def _saved(source: str, encoding: str, changes: list[Replacement]) -> bytes:
    """A move is text in HTML and Markdown, but a repair's note may quote anything."""
    parts, done = [], 0
    for start, end, new in changes:
        parts += [source[done:start], new.replace("&", "&amp;").replace("<", "&lt;")]
        done = end
    return "".join([*parts, source[done:]]).encode(encoding, "xmlcharrefreplace")


def document_block(stream: IO[bytes], name: str, suffix: str, encoding: str | None) -> Block:
    limit = limits.MAX_DOCUMENT_SIZE * (10 if suffix == ".docx" else 1)
    data = stream.read(limit + 1)
    too_large = ReadError(name, "document-size", f"{limits.MAX_DOCUMENT_SIZE >> 20} MiB")
    if len(data) > limit:
        raise too_large
    if suffix == ".docx":
        from rokade.formats.documents.word import WordFile, unpacked_size

        try:
            if unpacked_size(data) > limits.MAX_DOCUMENT_SIZE:
                raise too_large
            file = WordFile(data)
            page, save = file.read(), file.saved
        except ReadError:
            raise
        except Exception as error:  # zipfile, lxml and python-docx each have their own
            raise ReadError(name, "not-word", str(error)) from error
    else:
        encoding = encoding or file_encoding(data, name) or encoding_of(data)
        source = data.decode(encoding, "replace")
        # A byte-order mark would keep a first heading from being one.
        read = read_markdown if suffix in (".md", ".markdown") else read_html
        page, save = read(source.replace("\ufeff", " ")), partial(_saved, source, encoding)
    document = Document(page.pieces, suffix, save)
    return block_of(page.text + b"\n", source=name, encoding="utf-8", document=document)
