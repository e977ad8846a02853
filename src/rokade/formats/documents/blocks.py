"""Makes one block of a document."""

from collections.abc import Callable, Iterator

from rokade.formats.documents.pages import Page
from rokade.formats.registry import OpenInput
from rokade.game.document import Document
from rokade.game.model.block import Block, block_of


def blocks_of(read: Callable[[OpenInput], Page], file: OpenInput) -> Iterator[Block]:
    page = read(file)
    document = Document(page.pieces, file.suffix, page.save)
    yield block_of(page.text + b"\n", source=file.name, document=document)
