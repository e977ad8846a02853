"""Turns a file into plain text that reads as the same games. Bold is kept as **stars**."""

import re
from itertools import groupby, pairwise
from typing import IO

from rokade.errors import ReadError
from rokade.formats.discovery import find_sources
from rokade.formats.inputs import read_blocks
from rokade.formats.options import InputOptions
from rokade.game.document import SECTION_BREAK, Piece
from rokade.game.model.block import Block
from rokade_cli.web import guards
from rokade_cli.web.readings import ReadGame, read_block, read_text

_STATED = ("White", "Black", "Event", "Date")


def _starred(block: Block, games: list[ReadGame]) -> str:
    """Leaves out the sections without a game, such as footers."""
    assert block.document
    runs: list[tuple[bool, str]] = []
    for piece, following in pairwise([*block.document.pieces, Piece(block.size)]):
        start = block.text.rfind(SECTION_BREAK, 0, piece.start)
        end = block.text.find(SECTION_BREAK, piece.start) % (len(block.text) + 1)
        if not games or any(game.span[0] <= end and start < game.span[1] for game in games):
            text = block.text[piece.start : following.start].decode(errors="replace")
            is_bold = (
                runs[-1][0]
                if text == " " and runs
                else {"bold", "heading"} & piece.labels == {"bold"}
            )
            runs.append((is_bold, text))
    parts = (
        (is_bold, "".join(text for _, text in group))
        for is_bold, group in groupby(runs, lambda run: run[0])
    )
    text = "".join(
        re.sub(r"\S(?:.*\S)?", r"**\g<0>**", part) if is_bold else part for is_bold, part in parts
    )
    return re.sub(r"\s*\x1e\s*|\n{3,}", "\n\n", text.replace("\r", "")).strip()


def _with_record(text: str, games: list[ReadGame]) -> str | None:
    """Adds what only the page around a game said. Returns None if the text reads otherwise."""
    read, data = read_text(text), text.encode()
    if [entry.game.uci for entry in read] != [entry.game.uci for entry in games]:
        return None
    for ours, theirs in reversed(list(zip(read, games, strict=True))):
        lines = "".join(
            f"{name}: {value.removesuffix('.??.??')}\n"
            for name in _STATED
            if (value := theirs.game.tags.get(name)) and name not in ours.game.tags
        )
        if lines and not ours.is_tagged:
            data = data[: ours.head] + f"{lines}\n".encode() + data[ours.head :]
    results = [entry.game.result for entry in read_text(data.decode())]
    return data.decode() if results == [entry.game.result for entry in games] else None


def _text_of(block: Block) -> str:
    if not (block.document or block.rows):
        lines = block.text[: block.size].splitlines()
        return "".join(f"{line.decode(errors='replace')}\n" for line in lines).lstrip("\ufeff")
    games = read_block(block)
    text = _with_record(_starred(block, games), games) if block.document else None
    return "".join(entry.game.pgn() for entry in games) if text is None else text


def documents_in(file: IO[bytes]) -> list[dict[str, str]]:
    """Gives one for each member of an archive. Reading stops as soon as they are too large."""
    options = InputOptions(block_size=2 * guards.MAX_TEXT, most_unpacked=guards.MAX_UNPACKED)
    texts: dict[str, str] = {}
    size = 0
    for block in read_blocks(find_sources([file]), options):
        if isinstance(block, ReadError):
            raise block
        if isinstance(block, Block):
            if (size := size + block.size) > guards.MAX_TEXT:
                raise guards.too_much_text()
            texts[block.source] = texts.get(block.source, "") + _text_of(block)
    return [{"name": name, "text": text} for name, text in texts.items() if text.strip()]
