"""Finds the end of a game with tags that is not well formed enough for the fast lane."""

from collections.abc import Iterable

from rokade.text.segments import Gap, Segment
from rokade.text.spellings import has_clear_move, has_prose
from rokade.text.strict.draft import Draft
from rokade.text.tokens import Token, outside_brackets


def _takes_tag(draft: Draft, line: Segment, name: str) -> bool:
    """A name that comes again is a slip, unless a game of tags alone has ended at a blank line."""
    article, tags = draft.article, draft.tags
    if name in tags:
        groups = [tag.start for tag in (*tags.values(), line)[1:] if tag.gap is Gap.BLANK_LINE]
        if groups:
            draft.tags = {name: tag for name, tag in tags.items() if tag.start < groups[-1]}
            draft.titles = [title for title in draft.titles if title.start < groups[-1]]
            draft.tokens = [token for token in draft.tokens if token.start < groups[-1]]
            draft.end = draft.start + len(article.text[draft.start : groups[-1]].rstrip())
        if groups or name == "event":
            return False
    draft.has_moves = is_cut_off = bool(line.tokens)
    draft.cover(line, "bad-tag" if is_cut_off else "")
    if not is_cut_off:
        earlier, tags[name] = tags.pop(name, line), line  # the later one counts
        if earlier is not line and article.decoded(earlier[:2]) != article.decoded(line[:2]):
            draft.cover(earlier, "duplicate-tag")
            draft.tokens.append(Token("COMMENT", "", earlier.start, earlier.end))
    return True


def _is_past_game(draft: Draft, line: Segment) -> bool:
    """A game without tags may follow this one. In a document, a game stops at its result."""
    is_past_result = draft.has_ended and not line.is_comment
    if line.tag or draft.is_out_of_reach(line) or (is_past_result and draft.article.document):
        return True
    if not line.begins_at_move_one:
        is_bare = is_past_result and line.gap and has_clear_move(line.tokens[:1])
        return bool(is_bare) and not has_prose(line.tokens)
    is_apart = not draft.open and (line.gap is Gap.BLANK_LINE or draft.waiting)
    kinds = [token.kind for token in outside_brackets(draft.tokens)] if is_apart else []
    return (draft.has_ended or kinds.count("WORD") > 1) and draft.looks_like_moves(line)


def fill_from_tags(draft: Draft, segments: Iterable[Segment], tags_at: int) -> None:
    """What stands before `tags_at` is no game."""
    following = None
    for line in segments:
        if draft.has_moves and _is_past_game(draft, line):
            following = line
        elif draft.has_moves:
            draft.add(line, is_moves=False)
        elif line.tag:
            following = None if _takes_tag(draft, line, line.tag.name.lower()) else line
        elif line.start >= tags_at and not line.is_comment and draft.looks_like_moves(line):
            draft.add(line, is_moves=True)
        else:
            draft.add_above_moves(line)
        if following or (draft.has_moves and draft.tokens[-1].text == "unclosed-comment"):
            break  # such a comment has run up to the next game
    draft.finish(following)
