"""Reads one game in the Lark lane: its words, then where it ends, then what it means."""

import re

from rokade import limits
from rokade.game.block import Block
from rokade.game.transcript import Item, StatedResult, TagPair, Transcript
from rokade.typed.fragments import Cutter, Fragment, LimitError
from rokade.typed.meaning import Movetext
from rokade.typed.players import players_in
from rokade.typed.splitter import Draft
from rokade.typed.words import (
    CONTEXT_RESULTS,
    DASHES,
    Word,
    is_forfeit,
    parse_words,
    result_in,
    spelling_of,
    standard_result,
)

_ONLY_PLAYERS = re.compile(
    rf"(?:[\s*#,:{re.escape(DASHES)}]|wit|zwart|white|black)*", re.IGNORECASE
)


def read_game(block: Block, start: int, end: int) -> Transcript | None:
    """The game at `start`, or None if there is only prose between there and `end`."""
    cutter = Cutter(block.text, start, end, block.encoding is not None)
    draft = Draft(cutter)
    try:
        draft.read()
    except LimitError as error:
        reason, place = error.args
        cutter.has_tags = bool(draft.tags)
        end = cutter.next_game(place, end) or end
        game = Transcript(start, end, cutter.encoding(start, end), refusal=reason)
        _add_tags(game, draft, cutter)
        return game
    if draft.start is None or not (draft.tags or draft.has_movetext):
        return None
    game = Transcript(draft.start, draft.end, cutter.encoding(draft.start, draft.end))
    stated = _add_tags(game, draft, cutter)
    movetext = Movetext(parse_words(_with_forfeit(draft.words, stated)), block.text, game.encoding)
    game.items += movetext.items
    game.written, game.worded = movetext.written, movetext.worded
    _find_moves_end(game, movetext, draft)
    if game.written:
        _keep_forfeit(game, cutter.decode(game.written.start, game.written.end), stated)
    for line in draft.prose:
        _add_prose(game, line, cutter)
    game.items.sort(key=lambda item: item.start)
    spellings = {block.text[item.start : item.end].hex() for item in game.items if item.spelling}
    if len(spellings) > limits.MAX_SPELLINGS:
        game.refusal = "spellings"
    return game


def read_row(block: Block, start: int, moves: int, end: int) -> Transcript:
    """One game, whatever the row holds. The tags before `moves` win over what its text says."""
    end = start + len(block.text[start:end].rstrip())
    if end - start > limits.MAX_GAME_SIZE:
        return Transcript(start, end, refusal="game-size")
    head = read_game(block, start, moves) if moves > start else None
    is_typed = head and not head.is_forfeit
    game = (
        (is_typed and read_game(block, moves, end))
        or read_game(block, start, end)
        or Transcript(start, end, moves_end=end)
    )
    if head and game.start >= moves:
        game.tags = head.tags + [tag for tag in game.tags if not head.has_tag(tag.name)]
        game.tag_result = head.tag_result or game.tag_result
    if not game.refusal and game.end < end and (other := read_game(block, game.end, end)):
        game.items.append(Item("finding", other.start, other.end, reason="moves-after-result"))
        game.moves_end = end
    game.start, game.end = start, end
    return game


def _with_forfeit(words: list[Word], stated: str) -> list[Word]:
    """Under [Result "0-0"], the same after the moves is that result, and not castling."""
    places = [place for place, word in enumerate(words) if word.type != "COMMENT"]
    if stated not in CONTEXT_RESULTS or not places or words[places[-1]].text != stated:
        return words
    last = places[-1]
    if len(places) > 1 and words[places[-2]].type in ("NUMBER", "DOTS") and spelling_of(stated):
        return words
    return [
        *words[:last],
        words[last]._replace(type="RESULT", text=CONTEXT_RESULTS[stated]),
        *words[last + 1 :],
    ]


def _keep_forfeit(game: Transcript, written: str, stated: str) -> None:
    """PGN has no way to write one, so it goes into the Result tag, which then moves aside."""
    assert game.written
    if written == stated or not is_forfeit(written):
        return
    if game.has_tag("Result"):
        game.items.append(Item("comment", game.written.start, game.written.end))
    else:
        game.tags.append(TagPair("Result", (game.written.start, game.written.end)))
        game.tag_result, game.is_forfeit = game.written.result, True


def _find_moves_end(game: Transcript, movetext: Movetext, draft: Draft) -> None:
    last = max(
        (
            item.end
            for item in movetext.items
            if item.kind != "comment" and item.reason != "stray-text"
        ),
        default=0,
    )
    unclosed = any(item.reason.startswith("unclosed") for item in movetext.items)
    if game.written and game.written.start >= last and not unclosed:
        game.moves_end = game.written.start
    else:
        captions = [line.start for line in draft.prose if line.start >= last and not unclosed]
        game.moves_end = min(captions, default=game.end)


def _add_tags(game: Transcript, draft: Draft, cutter: Cutter) -> str:
    """Of two tags with one name the later counts. Returns the text of the Result tag."""
    latest = {line.tag.name.lower(): line for line in draft.tags if line.tag}
    for line in draft.tags:
        assert line.tag
        counting = latest[line.tag.name.lower()]
        if line is counting:
            game.tags.append(TagPair(line.tag.name, line.tag.value))
        elif cutter.decode(line.start, line.end) != cutter.decode(counting.start, counting.end):
            game.items.append(Item("finding", line.start, line.end, reason="duplicate-tag"))
            game.items.append(Item("comment", line.start, line.end))
    tag = latest["result"].tag if "result" in latest else None
    stated = cutter.decode(*tag.value).strip() if tag else ""
    game.tag_result = result_in(stated) if stated else None
    game.is_forfeit = bool(game.tag_result) and is_forfeit(stated)
    return stated


def _add_prose(game: Transcript, line: Fragment, cutter: Cutter) -> None:
    encoding = cutter.encoding(line.start, line.end)
    text = cutter.text[line.start : line.end].decode(encoding, "surrogateescape")
    players = players_in(text)
    if any(map(game.has_tag, players)):
        players = {}
    rest = text
    if players and (last := line.words[-1]).type == "RESULT":
        if game.worded:
            # As a tag's result it is held against the closing words.
            game.tag_result = game.tag_result or standard_result(last.text)
        else:
            game.worded = StatedResult(standard_result(last.text), last.start, last.end)
    for side, (start, end) in players.items():
        first, after = (
            line.start + len(text[:place].encode(encoding, "surrogateescape"))
            for place in (start, end)
        )
        game.tags.append(TagPair(side.title(), (first, after)))
        rest = rest.replace(text[start:end], "", 1)
    if not (players and _ONLY_PLAYERS.fullmatch(rest)):
        game.items.append(Item("comment", line.start, line.end))
