"""Reads one typed score, or PGN that is not well formed: its words, its end, and what it means."""

from functools import cached_property

from rokade import limits
from rokade.game.model.block import Block
from rokade.game.model.transcript import Item, StatedResult, TagPair, Transcript
from rokade.text.boundaries import after_broken_game
from rokade.text.columns import in_order
from rokade.text.extent.scores import Draft
from rokade.text.fragments import Cutter, Fragment, Gap, LimitError
from rokade.text.glued import glued_cuts
from rokade.text.headings import heading_of, is_sentence
from rokade.text.main_lines import main_moves, positions_after
from rokade.text.movetext import Movetext
from rokade.text.positions import positions_in
from rokade.text.preface import Article
from rokade.text.results import termination_in
from rokade.text.tokens import Word
from rokade.text.words import CONTEXT_RESULTS, is_forfeit, parse_words, result_in, written_move


class ScoreReader:
    """For one block."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self.article = Article(block)

    @cached_property
    def cuts(self) -> list[int]:
        return glued_cuts(self.block.text, self.block.size)

    def game_at(self, start: int, end: int, minds_prose: bool = False) -> Transcript | None:
        """Returns None if there is only prose between there and `end`.

        With `minds_prose`, a game without tags raises `ProseError` once it has sentences in it.
        """
        block = self.block
        has_tag = block.text[start : start + 1] == b"["
        cutter = Cutter(block.text, start, end, [] if has_tag and not block.document else self.cuts)
        draft = Draft(cutter, minds_prose, ends_at_result=has_tag and bool(block.document))
        try:
            draft.read()
        except LimitError as error:
            reason, place = error.args
            game = Transcript(
                start,
                after_broken_game(block.text, place, end, bool(draft.tags)) or end,
                refusal=reason,
            )
            _add_tags(game, draft, cutter)
            return game
        if draft.start is None or not (draft.tags or draft.has_movetext):
            return None
        game = _transcript(draft, cutter)
        self._add_titles(game, draft, cutter)
        _add_position(game, draft, cutter)
        _put_in_order(game, draft)
        if (
            len(game.items) > limits.MAX_SPELLINGS
            and _spellings(game, block) > limits.MAX_SPELLINGS
        ):
            game.refusal = "spellings"
        return game

    def _add_titles(self, game: Transcript, draft: Draft, cutter: Cutter) -> None:
        """Lines below the moves count only if those above them name no players."""
        first = min((item.start for item in game.items if item.written), default=game.end)
        above = [line for line in draft.prose if line.start < first]
        below = draft.prose[len(above) :]
        if self.block.document:
            below = _trim_captions(game, below)
        has_sentences = any(is_sentence(cutter.decode(line.start, line.end)) for line in above)
        if not draft.tags and (self.block.document or has_sentences):
            self._add_preface(game, draft, above)
        else:
            _add_heading(game, above, cutter, needs_names=bool(draft.tags))
        _add_heading(game, below, cutter, needs_names=True)

    def _add_preface(self, game: Transcript, draft: Draft, above: list[Fragment]) -> None:
        head = min(word.start for word in draft.words if word.text != "stray-text")
        keeps_all = not self.block.document and len(above) < 8
        preface = self.article.preface(game.start, head, keeps_all)
        _add_record(game, preface.tags, preface.result)
        game.start, game.has_outside_tags = min(preface.start, head), bool(preface.tags)
        game.items = [item for item in game.items if item.start >= game.start]
        game.items += [Item("comment", *line) for line in preface.comments]
        game.items += [Item("comment", line.start, line.end) for line in above if line.start > head]


def _transcript(draft: Draft, cutter: Cutter) -> Transcript:
    assert draft.start is not None
    game = Transcript(draft.start, draft.end)
    stated = _add_tags(game, draft, cutter)
    words = draft.words if draft.tags else in_order(draft.words, cutter.text)
    game.manner = "tagged" if draft.tags else "typed" if words is draft.words else "columns"
    movetext = Movetext(parse_words(_with_forfeit(words, stated)), cutter.text)
    game.items += movetext.items
    game.printed_result, game.worded_result = movetext.printed_result, movetext.worded_result
    if game.worded_result and not game.has_tag("Termination"):
        game.tags += termination_in(cutter.decode(*game.worded_result[1:]))
    _find_moves_end(game, movetext, draft)
    if game.printed_result:
        _keep_forfeit(game, cutter.decode(*game.printed_result[1:]), stated)
    return game


def _put_in_order(game: Transcript, draft: Draft) -> None:
    if game.manner == "columns":  # titles first, and captions last
        first, last = draft.words[0].start, draft.words[-1].end
        game.items.sort(key=lambda item: (item.start >= first) + (item.start > last))
    else:
        game.items.sort(key=lambda item: item.start)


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


def _trim_captions(game: Transcript, below: list[Fragment]) -> list[Fragment]:
    """In a document, the paragraphs after a score are the rest of the article."""
    last = max((item.end for item in game.items if item.reason != "stray-text"), default=0)
    apart = [line for line in below if line.gap is Gap.BLANK_LINE and line.start > last]
    if not apart:
        return below
    own = [line for line in below if line.start < apart[0].start]
    ends = [stated.end for stated in (game.printed_result, game.worded_result) if stated]
    game.end = max([last, *ends, *(line.end for line in own)])
    game.moves_end = min(game.moves_end, game.end)
    game.items = [item for item in game.items if item.end <= game.end]
    return own


def _add_record(game: Transcript, tags: dict[str, str], result: str | None) -> None:
    game.tags += [TagPair(*tag) for tag in tags.items() if not game.has_tag(tag[0])]
    if result and game.worded_result:
        game.tag_result = game.tag_result or result  # and so is held against the closing words
    elif result:
        game.worded_result = StatedResult(result, game.start, game.start)


def _add_heading(
    game: Transcript, lines: list[Fragment], cutter: Cutter, needs_names: bool
) -> None:
    heading = heading_of(
        [cutter.decode(line.start, line.end) for line in lines[-12:]], max(0, len(lines) - 12)
    )
    is_named = game.has_tag("White") or game.has_tag("Black")
    is_wanted = not is_named and ("White" in heading.tags or not needs_names)
    if is_wanted:
        _add_record(game, heading.tags, heading.result)
    game.items += [
        Item("comment", line.start, line.end)
        for place, line in enumerate(lines)
        if not (is_wanted and place in heading.used_up)
    ]


def _add_position(game: Transcript, draft: Draft, cutter: Cutter) -> None:
    """It stands above the moves. One in braces may also be a picture of the game that follows."""
    move = next((item for item in game.items if item.written), Item("move", game.end, game.end))
    lines = [(line.start, line.end) for line in draft.prose if line.start < move.start]
    braced = [
        word[2:] for word in draft.words if word.type == "COMMENT" and word.start < move.start
    ]
    for spans in (lines, [] if draft.tags else braced):
        text = "\n".join(cutter.decode(*span) for span in spans)
        rest = cutter.decode(spans[-1][1], game.end) if spans else ""
        position = next(positions_in(text, rest), None)
        if position and not game.has_tag("FEN"):
            fen, moves = position.fen(move.number, move.numbering == "resumes"), main_moves(game)
            if spans is lines or len(positions_after(moves, fen)) >= len(positions_after(moves)):
                game.tags.append(TagPair("FEN", fen))
