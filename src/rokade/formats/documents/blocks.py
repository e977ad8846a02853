"""Makes one block of a document."""

import re
from collections.abc import Callable, Iterator

from rokade.formats.documents.pages import Page
from rokade.formats.registry import OpenInput
from rokade.game.document import Document
from rokade.game.model.block import Block, block_of
from rokade.notation.patterns import byte_pattern

# Some programs print a tag as [Event] "Breslau". Turning that round keeps its length.
_PRINTED_TAG = r'\[(<pgn.TAG_NAME>)\] ("<pgn.TAG_VALUE>?")'
_LONGEST_PRINTED_VALUE = 200


def _turned_round(found: re.Match[bytes]) -> bytes:
    """Leaves a footnote, as in [1] "My System", and a long quotation."""
    name, quoted = found.groups()
    is_word = len(name) > 1 and name.isalpha() and name[:1].isupper()
    is_short = len(quoted[1:-1]) <= _LONGEST_PRINTED_VALUE
    return b"[%s %s]" % (name, quoted) if is_word and is_short else found[0]


def blocks_of(read: Callable[[OpenInput], Page], file: OpenInput) -> Iterator[Block]:
    page = read(file)
    page.finish()
    document = Document(page.pieces, file.suffix, page.save, page.metadata)
    text = byte_pattern(_PRINTED_TAG).sub(_turned_round, page.text)
    yield block_of(text + b"\n", source=file.name, document=document)
