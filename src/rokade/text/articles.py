"""Reads all the games of a document, each once."""

import re
from collections.abc import Iterator
from functools import partial

from rokade import limits
from rokade.game.document import SECTION_BREAK
from rokade.game.model.block import Block
from rokade.game.model.transcript import StatedResult, TagPair, Transcript
from rokade.text.boundaries import next_tag
from rokade.text.headings import SIDES, title_in
from rokade.text.main_lines import boards_of, main_moves, tag_of
from rokade.text.reading import TextReader
from rokade.text.results import result_in_comment

_SPACE = re.compile(rb"[\s%s]*+" % SECTION_BREAK)
_REPEATED = 6  # plies; a shorter game may be another by chance


def _complete(game: Transcript, reader: TextReader, floor: int) -> None:
    """A viewer's PGN often leaves the players and the result to the page around it."""
    text = reader.scores.block.text
    tags = title_in(tag_of(game, "Title", text) or "").tags
    if not any(tag_of(game, side, text) not in (None, "", "?") for side in SIDES):
        tags = reader.scores.article.preface_across(floor, game.start).tags | tags
    game.tags += [TagPair(*tag) for tag in tags.items() if not game.has_tag(tag[0])]
    if game.printed_result and game.printed_result.result == "*" and game.tag_result:
        game.printed_result = game.printed_result._replace(result=game.tag_result)
    last = game.items[-1] if game.items else None
    if last and last.kind == "comment" and not (game.printed_result or game.worded_result):
        result = result_in_comment(text[last.start : last.end].decode(errors="replace"))
        game.worded_result = StatedResult(result, last.end, last.end) if result else None


def _games(block: Block, reader: TextReader) -> Iterator[Transcript]:
    """A game crosses no section's end, and the text above tags is no part of their game."""
    text, place, floor, end = block.text, 0, 0, 0
    while (place := _SPACE.match(text, place, block.size).end()) < block.size:  # type: ignore[union-attr]
        if place >= end:
            section_end = text.find(SECTION_BREAK, place, block.size) % (block.size + 1)
            tag = next_tag(text, place, section_end)
            end = section_end if tag in (None, place) else tag
        is_tagged = next_tag(text, place, min(end, place + 300)) == place
        game = reader.game_at(place, end)
        if game and game.end - game.start > limits.MAX_GAME_SIZE:
            game.refusal = "game-size"
        if game and (
            is_tagged or text[max(0, game.start - 8) : game.start].rstrip().endswith(SECTION_BREAK)
        ):
            _complete(game, reader, floor)
        if game:
            yield game
        place = game.end if game else end
        floor, end = game.end if game else floor, 0 if is_tagged else end


def _worth(game: Transcript, block: Block) -> tuple[bool, bool, int]:
    """The copy with notes stays, or else the one that readers see."""
    notes = sum(item.end - item.start for item in game.items if item.kind == "comment")
    return notes > 200, not _is_embedded(game, block), len(game.tags)


def _may_be_one(game: Transcript, other: Transcript, block: Block) -> bool:
    """Two games with the same moves stay apart if anything says that they are two."""

    def words(own: Transcript, name: str) -> set[str]:
        value = (tag_of(own, name, block.text) or "").lower().strip("?.")
        return {*re.findall(r"[^\W\d]{3,}|^\d{4}\b", value)} or {value} - {""}

    if game.manner == other.manner == "tagged" and _is_embedded(game, block) == _is_embedded(
        other, block
    ):
        return False
    pairs = [(words(game, name), words(other, name)) for name in (*SIDES, "Date", "Round")]
    return all(not (ours and theirs) or ours & theirs for ours, theirs in pairs)


def _is_embedded(game: Transcript, block: Block) -> bool:
    return bool(block.document and "embedded" in block.document.labels_at(game.end - 1))


def _join(kept: Transcript, other: Transcript, text: bytearray) -> None:
    values = {
        tag.name: tag_of(other, tag.name, text) or "?" for tag in other.tags if tag.name != "Result"
    }
    own = {
        tag.name
        for tag in kept.tags
        if "?" in (tag_of(kept, tag.name, text) or "?") or other.manner == "tagged" != kept.manner
    }
    kept.tags = [
        tag
        for tag in kept.tags
        if tag.name not in own & {name for name in values if values[name] != "?"}
    ]
    kept.tags += [TagPair(name, value) for name, value in values.items() if not kept.has_tag(name)]
    stated = other.printed_result or other.worded_result
    if not (kept.printed_result or kept.worded_result or kept.tag_result):
        result = stated.result if stated else other.tag_result
        kept.worded_result = StatedResult(result, kept.end, kept.end) if result else None


def _is_quoted(game: Transcript, own: list[str], near: list[list[str]], text: bytearray) -> bool:
    """Whether it is only the opening of a game beside it, without a record of its own."""
    is_nameless = not any(tag_of(game, side, text) for side in SIDES)
    is_open = not (game.printed_result or game.worded_result or game.manner == "tagged")
    is_whole = len(own) == len(main_moves(game)) + 1 > 1 and not game.has_fault
    longer = [len(other) - len(own) for other in near if other[: len(own)] == own != other]
    return is_nameless and is_whole and any(is_open or more < 3 < len(own) // 6 for more in longer)


def games_in_document(block: Block, reader: TextReader) -> list[Transcript]:
    """A game that is both printed and embedded comes out once, and a diagram of it not at all."""
    text, games = block.text, list(_games(block, reader))
    if len(games) == 1:
        return games
    boards = [boards_of(game, text) for game in games]
    shown = {board for own in boards if len(own) > 1 for board in own}
    kept: dict[object, Transcript] = {}
    for place, (game, own) in enumerate(zip(games, boards, strict=True)):
        is_whole = len(own) == len(main_moves(game)) + 1
        key = tuple(own) if is_whole and len(own) > _REPEATED else place
        if key in kept and _may_be_one(game, kept[key], block):
            kept[key], other = sorted(
                [kept[key], game], key=partial(_worth, block=block), reverse=True
            )
            _join(kept[key], other, text)
        elif not _is_quoted(game, own, boards[max(0, place - 2) : place + 3], text) and not (
            is_whole
            and len(own) == 1
            and own[0] in shown
            and game.manner == "prose"
            and not game.has_fault
        ):
            kept[place if key in kept else key] = game
    return sorted(kept.values(), key=lambda game: game.start)
