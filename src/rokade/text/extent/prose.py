"""Finds where a game in running text ends: before the next one, and after its own last note."""

import re
from collections.abc import Iterator

from rokade.text.boundaries import LONGEST_NOTE
from rokade.text.cues import any_of
from rokade.text.preface import LINE, Article
from rokade.text.prose import evidence
from rokade.text.prose.evidence import is_in_run, look
from rokade.text.prose.mention import Mention
from rokade.text.prose.notes import Branch, Notes, runs_in
from rokade.text.prose.stories import Stories, Story, run_length

PARAGRAPH_END = re.compile(rb"\n\s*\n")
_SENTENCE_END = re.compile(rb"[.!?]\s+|\n")
_OTHER_BOARD = re.compile(rf"\b{any_of('other_board')}\b".encode())
_A_SIDE = re.compile(rf"\b{any_of('white', 'black')}\b".encode())


class Extent:
    """For one game."""

    def __init__(self, stories: Stories, article: Article, story: Story) -> None:
        self._stories, self._article, self._story = stories, article, story
        self._mentions = stories.mentions
        self._text = stories.mentions.text

    def _opens_bare_score(self, mention: Mention) -> bool:
        is_bare = (
            mention.breaks and mention.is_on_own_line and not (mention.ply or mention.previous)
        )
        return bool(is_bare) and run_length(mention, 4) == 4

    def _is_new_fragment(
        self, mention: Mention, main: Branch, notes: Notes, has_ended: bool, is_note: bool
    ) -> bool | None:
        """Returns None if the moves prove to be a note on this game."""
        stories, path = self._stories, self._story.path
        if not path:
            is_new = look(mention) >= evidence.LOOKS_PLAYED or stories.has_diagram(mention)
            return has_ended and not is_note and is_new
        run = runs_in(self._mentions.found[mention.index : mention.index + 40])[0]
        ahead = mention.ply - path.ply
        if notes.place(run, main.steps[-1]) or (has_ended and -8 <= ahead <= 1):
            return None
        if not has_ended and ahead > 0 and not (is_note and look(mention) < -2):
            return True
        return not is_note and (look(mention) > 2 or stories.has_diagram(mention) or len(run) > 7)

    def _next_opening(self, main: Branch, notes: Notes) -> Mention | None:
        """Finds the first move of the next game, fragment or bare score."""
        stories, last = self._stories, self._story.last
        has_ended = bool(self._story.path and evidence.ending(last))
        is_note = True  # the paragraph is known to be about this game
        mention: Mention
        for mention in self._mentions.since(last.index + 1):
            if stories.story_at(mention, is_after_game=True) or self._opens_bare_score(mention):
                return mention
            is_note = is_note and not PARAGRAPH_END.search(self._text, last.end, mention.head)
            has_ended = has_ended or evidence.ending(last) >= evidence.CITED_RESULT
            last = mention
            if (
                (is_in_run(mention) and not mention.breaks)
                or mention.is_first_move
                or not stories.is_fragment(mention)
            ):
                continue
            is_new = stories.has_heading(mention) or self._is_new_fragment(
                mention, main, notes, has_ended, is_note
            )
            if is_new:
                return mention
            is_note = is_note or is_new is None
        return None

    def _before(self, following: Mention) -> int:
        """What lies between two games is the first one's last note, or the second's preface."""
        text = self._text
        earlier = self._mentions.found[self._story.last.index : following.index]
        own = [mention for mention in earlier if mention.ply] or earlier[:1]
        end = following.position.start if following.position else following.head
        floor = min(end, max(own[-1].tail, own[-1].closing.end if own[-1].closing else 0))
        if (line_end := text.find(b"\n", floor, end)) < 0:
            return max(
                (found.end() for found in _SENTENCE_END.finditer(text, floor, end)), default=floor
            )
        lines = self._article.lines(line_end, following.head)
        heading = self._article.heading(lines)
        starts = [start for start, _ in lines[: heading.first + 1] if start <= end]
        end = text.rfind(b"\n", 0, starts[-1] if heading.tags and starts else end)
        last = list(LINE.finditer(text, line_end, max(line_end, end)))[-1:]
        is_announcement = last and last[0][0].rstrip(b" *").endswith(b":")
        return max(line_end, last[0].start() if is_announcement else end)

    def _paragraphs(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        for gap in PARAGRAPH_END.finditer(self._text, start, end):
            yield start, gap.start()
            start = gap.end()
        yield start, end

    def _is_about_game(self, start: int, end: int, has_ended: bool, is_next: bool) -> bool | None:
        """For a paragraph after the last move. None if only what follows it can tell."""
        text, story, found = self._text, self._story, self._mentions.found
        own = found[self._stories.index_at(start) : self._stories.index_at(end)]
        if any(
            mention.number and (not story.path or mention.ply <= story.path.ply + 1)
            for mention in own
        ):
            return True
        if _OTHER_BOARD.search(text, start, end) or self._article.has_title(start, end):
            return False
        earlier = found[self._stories.index_at(start) - 1]
        endings = [
            word
            for mention in (earlier, *own)
            for word in mention.endings
            if start <= word.start < end
        ]
        if any(
            end - start < len(word.text) + 12 or (not has_ended and word.type == "RESIGNS")
            for word in endings
        ):
            return True
        if any(start <= position.start < end for position in self._mentions.positions[-50:]):
            return None
        is_on_game = (
            not has_ended or not self._article.is_document or _A_SIDE.search(text, start, end)
        )
        return (is_next and bool(is_on_game)) or None

    def _own_notes(self, end: int) -> int:
        """The rest of an article is about other things."""
        last = self._story.last
        has_ended = evidence.ending(last) > 0
        paragraphs = self._paragraphs(last.tail, min(end, last.tail + LONGEST_NOTE))
        _, own_end = next(paragraphs)
        if has_ended and (board := _OTHER_BOARD.search(self._text, last.endings[0].end, own_end)):
            stops = _SENTENCE_END.finditer(self._text, last.endings[0].end, board.start())
            return max((stop.start() + 1 for stop in stops), default=own_end)
        unsure = 0
        for place, (start, stop) in enumerate(paragraphs):
            is_own = self._is_about_game(start, stop, has_ended, place == 0)
            unsure = 0 if is_own else unsure + 1
            if is_own is False or unsure > 2:
                break
            own_end = stop if is_own else own_end
        return own_end

    def end(self, main: Branch, notes: Notes) -> int:
        following = self._next_opening(main, notes)
        end = self._own_notes(self._before(following) if following else self._mentions.end)
        while end > self._story.last.tail and (
            self._text[end - 1] in b" \t\r\n" or self._text[end] & 0xC0 == 0x80
        ):
            end -= 1
        return max(end, self._story.last.tail)
