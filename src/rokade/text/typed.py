"""A typed score is a game without notes. As an unbroken run of moves, it needs no search."""

import re
from typing import Any

from cython.cimports.rokade.text.search.mention import Mention

from rokade.text.boards import legal_plies
from rokade.text.search.main_line import MainLine

_WORDS_OR_POSITION = re.compile(rb"[a-z]{2}[.,:]?\s+[A-Za-z]{2}|/\w+/| / ")


def _has_words(first: Mention, last: Mention, text: bytearray, end: int) -> bool:
    """Before or among the moves, or between the last one and a result before `end`."""
    is_after_label = first.opens_sentence and text.startswith(b"1.", first.head) and not first.depth
    is_in_sentence = first.words_on_line and not (first.breaks or is_after_label)
    told = max((word.end for word in last.endings if word.end <= end), default=0)
    is_printed = last.closing and last.closing.kind == "RESULT"
    remark = not is_printed and _WORDS_OR_POSITION.search(text, (last.closing or last).end, told)
    return bool(is_in_sentence or remark or first.has_words_up_to(last))


def has_notes(line: MainLine, text: bytearray, end: int) -> bool:
    """Without words, a side line is another move under a number that the game has used."""
    first, played = line.mentions[0], {step.mention for step in line.steps}
    is_legal = all(step.move for step in line.steps)
    is_unclosed = text.count(b"(", first.head, end) > text.count(b")", first.head, end)
    legal = {step.ply - 1: step.mention.text for step in line.steps if is_legal and not is_unclosed}
    for other in line.mentions:
        is_rival = other.start > other.head + 1 and legal.get(other.ply, other.text) != other.text
        is_note = first.has_words_up_to(other) or (not other.depth and (other.cue or is_rival))
        if is_note and other not in played and other.head < end:
            return True
    is_cut = line.is_fragment and first.number > 1
    return bool(is_cut or _has_words(first, line.steps[-1].mention, text, end))


def _is_in_order(run: list[Mention]) -> bool:
    """Its numbers follow the moves or each other, if only down columns. Or else it is legal."""
    plies = sorted(mention.ply for mention in run if mention.number)
    return (
        all(mention.ply == ply for ply, mention in enumerate(run, 2) if mention.number)
        or plies == [*range(2, 2 * len(plies) + 1, 2)]
        or legal_plies(run) == len(run)
    )


def _run_at(mentions: Any, first: Mention) -> tuple[list[Mention], Mention | None]:
    """Returns the moves on lines without words, if they are in order, and the next mention."""
    run, following = [first], None
    mention: Mention
    for mention in mentions.since(first.index + 1):
        last: Mention = run[-1]
        is_next_game = last.closing and mention.is_first_move
        if mention.depth and not (mention.words_on_line or is_next_game):
            continue
        if mention.is_first_move:  # but some count from 0, or give every move the number 1
            is_new = mention.breaks or last.closing or first.number == 1 != last.number
        else:
            is_new = mention.previous is None and not (last.closing and mention.number)
        if is_new or mention.words_on_line:
            following = mention
            break
        run.append(mention)
    is_bare = first.breaks and not (first.depth or first.position or first.words_on_line)
    is_bare = is_bare and not _has_words(first, run[-1], mentions.text, len(mentions.text))
    return run if is_bare and _is_in_order(run) else [], following


def whole_game_at(mentions: Any, first: Mention) -> tuple[list[Mention], Mention | None]:
    """Such a run is a whole game if no move follows it, or another such game does.

    This holds for all games without tags that the fast lane reads, and so keeps the lanes equal.
    """
    run, following = _run_at(mentions, first)
    is_over = run and following and (following.is_first_move or run[-1].closing)
    is_whole = not following or (is_over and _run_at(mentions, following)[0])
    return run if is_whole and first.written else [], following
