"""Reads all the games of a document, each once."""

import re
from collections.abc import Iterator

from rokade import limits
from rokade.game.document import SECTION_BREAK
from rokade.game.model.block import Block
from rokade.game.model.transcript import TagPair, Transcript
from rokade.notation.patterns import byte_pattern
from rokade.text.boards import boards_of, main_moves, tag_of
from rokade.text.outline.headings import SIDES, title_in
from rokade.text.outline.preface import Article, add_heading
from rokade.text.reader import TextReader

_WORD = re.compile(rb"[^\s%s]" % SECTION_BREAK)
_TAG = byte_pattern("<pgn.TAG_START>")
_SHORT = 6  # plies; a game of fewer may be another by chance


def _complete(game: Transcript, article: Article, floor: int) -> None:
    """A viewer's PGN often leaves the players and the result to the page around it."""
    text = article.text
    tags = title_in(tag_of(game, "Title", text)).tags
    if all(tag_of(game, side, text) in ("", "?") for side in SIDES):
        above = text[floor : game.start].rstrip(b" \t\r\n" + SECTION_BREAK)
        tags = article.preface(floor, floor + len(above)).tags | tags
    add_heading(game, tags, None)
    if game.printed_result and game.printed_result.result == "*" and game.tag_result:
        game.printed_result = game.printed_result._replace(result=game.tag_result)


def _games(block: Block, reader: TextReader) -> Iterator[Transcript]:
    """A game crosses no section's end, and the text above tags is no part of their game."""
    text, place, floor, end = block.text, 0, 0, 0
    while word := _WORD.search(text, place, block.size):
        if (place := word.start()) >= end:
            section_end = text.find(SECTION_BREAK, place, block.size) % (block.size + 1)
            tag = _TAG.search(text, place, section_end)
            end = tag.start() if tag and tag.start() > place else section_end
        is_tagged = _TAG.match(text, place, end)
        if game := reader.game_at(place, end):
            if game.end - game.start > limits.MAX_GAME_SIZE:
                game.refusal = "game-size"
            above = text[max(0, game.start - 8) : game.start].rstrip()
            if is_tagged or above.endswith(SECTION_BREAK):
                _complete(game, reader.article, floor)
            yield game
        place, floor = (game.end, game.end) if game else (end, floor)
        end = 0 if is_tagged else end


def _is_embedded(game: Transcript, block: Block) -> bool:
    return bool(block.document and "embedded" in block.document.labels_at(game.end - 1))


def _may_be_one(game: Transcript, other: Transcript, block: Block) -> bool:
    """Two games with the same moves stay apart if anything says that they are two."""

    def words(copy: Transcript, name: str) -> set[str]:
        value = tag_of(copy, name, block.text).lower().strip("?.")
        return {*re.findall(r"[^\W\d]{3,}|^\d{4}\b", value)} or {value} - {""}

    is_alike = _is_embedded(game, block) == _is_embedded(other, block)
    pairs = [(words(game, name), words(other, name)) for name in (*SIDES, "Date", "Round")]
    agree = all(not (ours and theirs) or ours & theirs for ours, theirs in pairs)
    return agree and not (is_alike and game.manner == other.manner == "tagged")


def _joined(copies: list[Transcript], block: Block) -> Transcript:
    def worth(game: Transcript) -> tuple[bool, bool, int]:
        """The copy with notes stays, or else the one that readers see."""
        notes = sum(item.end - item.start for item in game.items if item.kind == "comment")
        return notes > 200, not _is_embedded(game, block), len(game.tags)

    kept, other = sorted(copies, key=worth, reverse=True)
    for name in (tag.name for tag in other.tags if tag.name != "Result"):
        ours, theirs = (tag_of(game, name, block.text) or "?" for game in (kept, other))
        is_better = theirs != "?" and ("?" in ours or other.manner == "tagged" != kept.manner)
        kept.tags = [tag for tag in kept.tags if tag.name != name or not is_better]
        kept.tags += [] if kept.has_tag(name) else [TagPair(name, theirs)]
    stated = other.printed_result or other.worded_result
    if not (kept.printed_result or kept.worded_result or kept.tag_result):
        add_heading(kept, {}, stated.result if stated else other.tag_result)
    return kept


def _is_quoted(game: Transcript, boards: list[str], near: list[list[str]], text: bytearray) -> bool:
    """Whether it is only the opening of a game beside it, without a record of its own."""
    is_open = not (game.printed_result or game.worded_result or game.manner == "tagged")
    more = [len(other) - len(boards) for other in near if other[: len(boards)] == boards != other]
    is_nearly_all = len(boards) >= 4 * _SHORT and min(more, default=3) < 3
    is_named = any(tag_of(game, side, text) for side in SIDES)
    return bool(more) and (is_open or is_nearly_all) and not is_named


def games_in_document(block: Block, reader: TextReader) -> list[Transcript]:
    """A game that is both printed and embedded comes out once, and a diagram of it not at all."""
    text, games = block.text, list(_games(block, reader))
    lines = [boards_of(game, text) if len(games) > 1 else [] for game in games]
    shown = {board for boards in lines if len(boards) > 1 for board in boards}
    kept: dict[object, Transcript] = {}
    for place, (game, boards) in enumerate(zip(games, lines, strict=True)):
        is_whole = len(boards) == len(main_moves(game)) + 1 and not game.has_fault
        near = lines[max(0, place - 2) : place + 3]
        key = tuple(boards) if is_whole and len(boards) > _SHORT else place
        if key in kept and _may_be_one(game, kept[key], block):
            kept[key] = _joined([kept[key], game], block)
        elif is_whole and len(boards) == 1:
            if game.manner != "prose" or boards[0] not in shown:
                kept[place] = game
        elif not (is_whole and _is_quoted(game, boards, near, text)):
            kept[place if key in kept else key] = game
    return sorted(kept.values(), key=lambda game: game.start)
