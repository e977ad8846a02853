"""Makes a transcript of a game that is told in prose, or of a position without moves."""

from itertools import pairwise

from cython.cimports.rokade.text.search.mention import Mention
from cython.cimports.rokade.text.search.path import Path

from rokade.game.model.transcript import Item, Transcript
from rokade.text.moves import with_mark
from rokade.text.outline.headings import Heading
from rokade.text.outline.preface import Article, add_heading
from rokade.text.positions import StartPosition
from rokade.text.prose.finish import add_result
from rokade.text.prose.notes import Notes, comments_in
from rokade.text.search.doubts import Doubt
from rokade.text.search.main_line import MainLine
from rokade.text.segments import PARAGRAPH


def _begin(article: Article, preface: Heading, head: int, end: int) -> Transcript:
    game = Transcript(preface.start, end, moves_end=end, manner="prose")
    if lines := article.lines(game.start, head):
        used_up = sorted(edge for span in preface.used_up if span in lines for edge in span)
        for span in zip([game.start, *used_up[1::2]], [*used_up[::2], lines[-1][1]], strict=True):
            game.items += comments_in(article.text, *span)
    return game


def puzzle(article: Article, floor: int, position: StartPosition, limit: int) -> Transcript:
    """It ends with its paragraph, or at `limit`."""
    text = article.text
    end = position.end + len(next(PARAGRAPH.finditer(text, position.end, limit))[0].rstrip())
    game = _begin(article, preface := article.preface(floor, position.start), position.start, end)
    add_heading(game, preface.tags | {"FEN": position.fen()}, None)
    game.items += comments_in(text, position.end, end)
    return game


def told_game(article: Article, line: MainLine, floor: int, end: int) -> Transcript:
    text, first = article.text, line.mentions[0]
    preface = article.preface(floor, first.head)
    game = _begin(article, preface, first.head, end)
    game.languages = line.letters.languages
    game.has_fault = not all(step.move for step in line.steps)
    game.items.insert(0, Item("finding", first.start, first.end, reason="prose"))
    after = [mention for mention in line.between(line.steps[-1].mention) if mention.head < end]
    add_result(game, text, after, preface)
    add_heading(game, preface.tags, preface.result)
    if line.is_fragment:
        game.items.append(Item("finding", first.head, first.end, reason="no-start-position"))
        game.items += comments_in(text, game.printed_result.end, end) if game.printed_result else []
    else:
        _add_moves(game, text, line, after[1:])
    return game


def _add_moves(game: Transcript, text: bytearray, line: MainLine, after: list[Mention]) -> None:
    notes, last = Notes(text, line), line.steps[-1]
    for step, following in pairwise(line.steps):
        mention, other = step.mention, following.mention
        if other.head - mention.end > 1:
            notes.read(step, line.between(mention, other)[1:], mention.tail, other.head)
    start, closing, written = last.mention.tail, last.mention.closing, last.mention.written
    if written and closing and closing.kind == "MATE":
        last.mention.written = with_mark(written, "MATE")
        start = start if game.has_fault else closing.end
    notes.read(last, after, start, game.moves_end)
    if game.printed_result:
        notes.read(last, after, game.printed_result.end, game.end)
    if not game.has_fault:
        first_doubts = dict(_placed(doubt, line.steps, game) for doubt in reversed(line.doubts))
        for step, finding in first_doubts.items():
            notes.after[step].append(finding)
    game.items += notes.items(notes.main)


def _placed(doubt: Doubt, steps: list[Path], game: Transcript) -> tuple[Path, Item]:
    """A doubt about a move outside the game's text is shown at the nearest move of the game."""
    mention, reason = doubt.mention, doubt.reason
    if mention.start < game.start:
        step, mention, reason = steps[0], steps[0].mention, "moves-outside"
    elif mention.end > game.end:
        step, mention = steps[-1], steps[-1].mention
        reason = "later-end" if reason == "other-move" else "moves-outside"
    else:
        step = steps[min(doubt.after.length, len(steps)) - 1]
    return step, Item("finding", mention.start, mention.end, reason=reason)
