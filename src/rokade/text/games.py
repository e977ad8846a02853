"""Reads one game in the Lark lane: its words, then where it ends, then what it means."""

from rokade import limits
from rokade.game.model.block import Block
from rokade.game.model.transcript import Item, StatedResult, TagPair, Transcript
from rokade.text.columns import in_order
from rokade.text.fragments import Cutter, LimitError
from rokade.text.headings import heading_of
from rokade.text.meaning import Movetext, termination_in
from rokade.text.positions import positions_in
from rokade.text.splitter import Draft
from rokade.text.words import (
    CONTEXT_RESULTS,
    Word,
    is_forfeit,
    parse_words,
    result_in,
    written_move,
)


def read_game(block: Block, start: int, end: int, minds_prose: bool = False) -> Transcript | None:
    """The game at `start`, or None if there is only prose between there and `end`.

    With `minds_prose`, a game without tags raises `ProseError` once it has sentences in it.
    """
    cutter = Cutter(block.text, start, end)
    draft = Draft(cutter, minds_prose)
    try:
        draft.read()
    except LimitError as error:
        reason, place = error.args
        cutter.has_tags = bool(draft.tags)
        end = cutter.next_game(place, end) or end
        game = Transcript(start, end, refusal=reason)
        _add_tags(game, draft, cutter)
        return game
    if draft.start is None or not (draft.tags or draft.has_movetext):
        return None
    game = Transcript(draft.start, draft.end)
    stated = _add_tags(game, draft, cutter)
    words = draft.words if draft.tags else in_order(draft.words, block.text)
    game.manner = "tagged" if draft.tags else "typed" if words is draft.words else "columns"
    movetext = Movetext(parse_words(_with_forfeit(words, stated)), block.text)
    game.items += movetext.items
    game.printed_result, game.worded_result = movetext.printed_result, movetext.worded_result
    if game.worded_result and not game.has_tag("Termination"):
        game.tags += termination_in(cutter.decode(game.worded_result.start, game.worded_result.end))
    _find_moves_end(game, movetext, draft)
    if game.printed_result:
        _keep_forfeit(
            game, cutter.decode(game.printed_result.start, game.printed_result.end), stated
        )
    _add_titles(game, draft, cutter)
    if game.manner == "columns":  # titles first, and captions last
        first, last = draft.words[0].start, draft.words[-1].end
        game.items.sort(key=lambda item: (item.start >= first) + (item.start > last))
    else:
        game.items.sort(key=lambda item: item.start)
    if len(game.items) > limits.MAX_SPELLINGS and _spellings(game, block) > limits.MAX_SPELLINGS:
        game.refusal = "spellings"
    return game


def _spellings(game: Transcript, block: Block) -> int:
    return len({bytes(block.text[item.start : item.end]) for item in game.items if item.written})


def _with_forfeit(words: list[Word], stated: str) -> list[Word]:
    """Under [Result "0-0"], the same after the moves is that result, and not castling."""
    places = [place for place, word in enumerate(words) if word.type != "COMMENT"]
    if stated not in CONTEXT_RESULTS or not places or words[places[-1]].text != stated:
        return words
    last = places[-1]
    if len(places) > 1 and words[places[-2]].type in ("NUMBER", "DOTS") and written_move(stated):
        return words
    return [
        *words[:last],
        words[last]._replace(type="RESULT", text=CONTEXT_RESULTS[stated]),
        *words[last + 1 :],
    ]


def _keep_forfeit(game: Transcript, printed: str, stated: str) -> None:
    """PGN has no way to write one, so it goes into the Result tag, which then moves aside."""
    assert game.printed_result
    if printed == stated or not is_forfeit(printed):
        return
    if game.has_tag("Result"):
        game.items.append(Item("comment", game.printed_result.start, game.printed_result.end))
    else:
        game.tags.append(TagPair("Result", (game.printed_result.start, game.printed_result.end)))
        game.tag_result, game.is_forfeit = game.printed_result.result, True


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
    if game.printed_result and game.printed_result.start >= last and not unclosed:
        game.moves_end = game.printed_result.start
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


def _add_titles(game: Transcript, draft: Draft, cutter: Cutter) -> None:
    """Lines below the moves count only if those above them name no players."""
    first = min((item.start for item in game.items if item.written), default=game.end)
    above = [line for line in draft.prose if line.start < first]
    for lines in (above, draft.prose[len(above) :]):
        texts = [cutter.decode(line.start, line.end) for line in lines]
        heading = heading_of(texts)
        is_named = game.has_tag("White") or game.has_tag("Black")
        is_wanted = not is_named and (
            "White" in heading.tags or (lines is above and not draft.tags)
        )
        if is_wanted:
            game.tags += [TagPair(*tag) for tag in heading.tags.items() if not game.has_tag(tag[0])]
        if is_wanted and heading.result and game.worded_result:
            # As a tag's result it is held against the closing words.
            game.tag_result = game.tag_result or heading.result
        elif is_wanted and heading.result:
            game.worded_result = StatedResult(heading.result, lines[0].start, lines[0].end)
        game.items += [
            Item("comment", line.start, line.end)
            for place, line in enumerate(lines)
            if not (is_wanted and place in heading.used_up)
        ]
        if lines is not above or not texts:
            continue
        below = cutter.decode(lines[-1].end, game.end)
        position = next(positions_in("\n".join(texts), below), None)
        if position and not game.has_tag("FEN"):
            move = next((item for item in game.items if item.written), Item("move", 0, 0))
            game.tags.append(TagPair("FEN", position.fen(move.number, move.numbering == "resumes")))
