"""Makes one block of a document."""

import re
from collections.abc import Callable, Iterator

from rokade.formats.documents.pages import Page
from rokade.formats.registry import OpenInput
from rokade.game.document import Document
from rokade.game.model.block import Block, block_of

# Some programs print a tag as [Event] "Breslau". Turning that round keeps its length.
_PRINTED_TAG = re.compile(rb'\[([A-Z][A-Za-z]{1,30})\] ("[^"\n]{0,200}")')


def blocks_of(read: Callable[[OpenInput], Page], file: OpenInput) -> Iterator[Block]:
    page = read(file)
    page.finish()
    document = Document(page.pieces, file.suffix, page.save, page.metadata)
    text = _PRINTED_TAG.sub(rb"[\1 \2]", page.text)
    yield block_of(text + b"\n", source=file.name, document=document)
