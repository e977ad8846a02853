"""Makes a transcript of a draft: its tags, its moves, and what its titles say."""

from rokade import limits
from rokade.game.model.transcript import Item, TagPair, Transcript
from rokade.text import results
from rokade.text.boards import tag_of
from rokade.text.outline.headings import SIDES, Heading, Span, heading_of
from rokade.text.outline.preface import Article, add_heading
from rokade.text.spellings import written_move
from rokade.text.strict.columns import in_order
from rokade.text.strict.draft import Draft
from rokade.text.strict.movetext import Movetext, movetext_of
from rokade.text.tokens import NO_TOKEN, NUMBERING, Token


def transcript_of(draft: Draft, preface: Heading | None = None) -> Transcript:
    game, article = Transcript(draft.start, draft.end), draft.article
    stated = add_tags(game, draft)
    tokens = draft.tokens if draft.tags else in_order(draft.tokens, draft.article.text)
    is_reordered = tokens is not draft.tokens
    game.manner = "tagged" if draft.tags else "columns" if is_reordered else "typed"
    movetext = movetext_of(_with_forfeit(tokens, stated))
    game.items += movetext.items
    game.printed_result = movetext.printed_result
    if closing := movetext.closing:
        players = preface.tags if preface else {it: tag_of(game, it, article.text) for it in SIDES}
        sides = results.sides_by_word(players, preface.writer if preface else None)
        results.add_closing_words(game, closing, "", sides)
        game.items += [] if game.worded_result else [Item("comment", closing.start, closing.end)]
    game.moves_end = _moves_end(movetext, draft)
    _keep_forfeit(game, article, stated)
    if preface:
        add_heading(game, preface.tags, preface.result)
        game.has_outside_tags = bool(preface.tags)
    _add_titles(game, draft, preface.used_up if preface else [])
    columns = range(draft.tokens[0].start, draft.tokens[-1].end + 1) if is_reordered else range(0)
    # The items of columns are in the order of play, and stay so.
    game.items.sort(key=lambda item: columns.start if item.start in columns else item.start)
    if len(game.items) > limits.MAX_SPELLINGS:
        spellings = {article.decoded(item.span) for item in game.items if item.written}
        game.refusal = "spellings" if len(spellings) > limits.MAX_SPELLINGS else None
    return game


def add_tags(game: Transcript, draft: Draft) -> str:
    """Returns the text of the Result tag."""
    game.tags += [line.tag for line in draft.tags.values() if line.tag]
    stated = tag_of(game, "Result", draft.article.text).strip()
    game.tag_result = results.result_in(stated) if stated else None
    game.is_forfeit = bool(game.tag_result) and results.is_forfeit(stated)
    return stated


def _with_forfeit(tokens: list[Token], stated: str) -> list[Token]:
    """Under [Result "0-0"], the same after the moves is that result, and not castling."""
    before, last = [NO_TOKEN, NO_TOKEN, *(one for one in tokens if one.kind != "COMMENT")][-2:]
    is_move = before.kind in NUMBERING and written_move(stated)
    if is_move or stated not in results.CONTEXT_RESULTS or last.text != stated:
        return tokens
    result = last.changed("RESULT", results.standard_result(stated))
    return [result if token is last else token for token in tokens]


def _keep_forfeit(game: Transcript, article: Article, stated: str) -> None:
    """PGN has no way to write one, so it goes into the Result tag, which then moves aside."""
    result, start, end = game.printed_result or ("", 0, 0)
    if (printed := article.decoded((start, end))) == stated or not results.is_forfeit(printed):
        return
    if game.has_tag("Result"):
        game.items.append(Item("comment", start, end))
    else:
        game.tags.append(TagPair("Result", (start, end)))
        game.tag_result, game.is_forfeit = result, True


def _moves_end(movetext: Movetext, draft: Draft) -> int:
    items = [item for item in movetext.items if item.kind != "comment"]
    if any(item.reason.startswith("unclosed") for item in items):
        return draft.end
    last = max((item.end for item in items if item.reason != "stray-text"), default=0)
    if movetext.printed_result and movetext.printed_result.start >= last:
        return movetext.printed_result.start
    return min((line.start for line in draft.titles if line.start >= last), default=draft.end)


def _add_titles(game: Transcript, draft: Draft, used_up: list[Span]) -> None:
    """Those above the moves, and then those below, are a heading if no players are known yet."""
    first = next((item.start for item in game.items if item.written), game.end)
    titles = [line[:2] for line in draft.titles]
    above = [line for line in titles if line[0] < first]
    for lines in filter(None, (above, titles[len(above) :])):
        heading = heading_of(lines, draft.article.decoded)
        if "White" in heading.tags and not (game.has_tag("White") or game.has_tag("Black")):
            add_heading(game, heading.tags, heading.result)
            used_up = used_up + heading.used_up
    kept = (line for line in titles if not any(line[0] in range(*span) for span in used_up))
    game.items += [Item("comment", *line) for line in kept]
