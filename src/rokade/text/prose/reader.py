"""Makes a transcript of each game that a text tells."""

import re
from itertools import pairwise

from rokade.game.model.block import Block
from rokade.game.model.transcript import Item, StatedResult, TagPair, Transcript
from rokade.text.headings import title_in
from rokade.text.meaning import result_of_words, termination_in
from rokade.text.prose import evidence
from rokade.text.prose.doubts import doubt_about
from rokade.text.prose.evidence import is_in_run, look
from rokade.text.prose.mentions import Mention, Mentions
from rokade.text.prose.notes import Branch, Notes, Step, comments_in, runs_in, signs_of
from rokade.text.prose.stories import LINE, Stories, Story, run_length
from rokade.text.words import Word, standard_result

_PARAGRAPH_END = re.compile(rb"\n\s*\n")
_SENTENCE_END = re.compile(rb"[.!?]\s+|\n")


class ProseReader:
    """For the text between `start` and `end`, which has no tags."""

    def __init__(self, block: Block, start: int, end: int, language: str | None) -> None:
        self.mentions = Mentions(block, start, end)
        self._stories = Stories(self.mentions, language)
        self._text = block.text
        self._nothing_from = end

    def story_from(self, place: int) -> Story | None:
        stories, slight = self._stories, None
        if place >= self._nothing_from:
            return None
        for mention in self.mentions.since(stories.index_at(place)):
            if story := stories.story_at(mention, is_after_game=False):
                return story
            if mention.is_first_move:
                slight = slight or stories.slight_story(mention)
            elif stories.is_fragment(mention) and not self._is_preview(mention):
                return slight or stories.fragment_at(mention)
        self._nothing_from = self._nothing_from if slight else place
        return slight

    def story_under_tags(self, fen: str | None) -> Story | None:
        """Tags say that a game follows, and from where."""
        first = next((mention for mention in self.mentions.since(0) if mention.number), None)
        story = first and self._stories.follow(first, fen)
        return story if story and story.path else None

    def _is_preview(self, mention: Mention) -> bool:
        """An introduction may quote a few moves of the game that follows it."""
        if (
            mention.is_on_own_line
            or run_length(mention, 6) == 6
            or self._stories.has_diagram(mention)
        ):
            return False
        later = self.mentions.found[mention.index : mention.index + 30]
        return not self._stories.has_heading(mention) and any(
            other.is_first_move for other in later
        )

    def transcript(self, story: Story, start: int) -> Transcript:
        main = _main_line(story)
        notes = Notes(self._text, main, story.letters)
        following = self._next_opening(story, main, notes)
        end = self._end(story, following)
        game = Transcript(start, end, moves_end=end)
        game.manner, game.languages = "prose", story.letters.languages
        game.has_fault = not (main.steps and main.steps[-1].move)
        first = main.steps[0].mention if main.steps else story.first
        game.items.append(Item("finding", first.start, first.end, reason="prose"))
        stated = self._add_heading(game, first)
        if story.fen:
            game.tags.append(TagPair("FEN", story.fen))
        after = self.mentions.found[story.last.index + 1 : self._stories.index_at(end)]
        if story.path:
            self._add_result(game, story.last, after)
            self._add_moves(game, story, main, notes, after)
        else:
            last = next((other for other in [first, *after] if evidence.ending(other) > 2), first)
            self._add_result(game, last, [other for other in after if other.index > last.index])
            game.items.append(Item("finding", first.head, first.end, reason="no-start-position"))
            game.items += comments_in(
                self._text, game.printed_result.end if game.printed_result else end, end
            )
        if stated and game.worded_result and not game.printed_result:
            game.tag_result = stated
        elif stated and not game.worded_result:
            game.worded_result = StatedResult(stated, start, start)
        return game

    def _next_opening(self, story: Story, main: Branch, notes: Notes) -> Mention | None:
        """The first move of the next game, fragment or bare score."""
        stories, last = self._stories, story.last
        has_ended = bool(story.path and evidence.ending(last))
        is_note = True  # the paragraph is known to be about this game
        for mention in self.mentions.since(last.index + 1):
            if stories.story_at(mention, is_after_game=True):
                return mention
            is_note = is_note and not _PARAGRAPH_END.search(self._text, last.end, mention.head)
            has_ended = has_ended or evidence.ending(last) >= evidence.CITED_RESULT
            last = mention
            if mention.previous and is_in_run(mention) and not mention.breaks:
                continue
            is_bare = mention.breaks and mention.is_on_own_line and not mention.ply
            if is_bare and not mention.previous and run_length(mention, 4) == 4:
                return mention
            if not stories.is_fragment(mention) or mention.is_first_move:
                continue
            if stories.has_heading(mention):
                return mention
            if not story.path:
                is_new = look(mention) >= evidence.LOOKS_PLAYED or stories.has_diagram(mention)
                if has_ended and not is_note and is_new:
                    return mention
                continue
            run = runs_in(self.mentions.found[mention.index : mention.index + 40])[0]
            ahead = mention.ply - story.path.ply
            if notes.place(run, main.steps[-1]) or (has_ended and -8 <= ahead <= 1):
                is_note = True
            elif (not has_ended and ahead > 0 and not (is_note and look(mention) < -2)) or (
                not is_note and (look(mention) > 2 or stories.has_diagram(mention) or len(run) > 7)
            ):
                return mention
        return None

    def _end(self, story: Story, following: Mention | None) -> int:
        """What lies between two games is the first one's last note, or the second's preface."""
        text = self._text
        end = self.mentions.end
        if following:
            earlier = self.mentions.found[story.last.index : following.index]
            own = [mention for mention in earlier if mention.ply] or earlier[:1]
            floor = max(own[-1].tail, own[-1].closing.end if own[-1].closing else 0)
            end = following.position.start if following.position else following.head
            floor = min(floor, end)
            if (line_end := text.find(b"\n", floor, end)) < 0:
                cuts = [found.end() for found in _SENTENCE_END.finditer(text, floor, end)]
                end = cuts[-1] if cuts else floor
            else:
                heading, lines = self._stories.heading(line_end, following)
                starts = [start for start, _ in lines[: heading.first + 1] if start <= end]
                end = text.rfind(b"\n", 0, starts[-1] if heading.tags and starts else end)
                end = max(line_end, self._without_announcement(line_end, end))
        return _stripped(text, max(end, story.last.tail))

    def _without_announcement(self, floor: int, end: int) -> int:
        lines = list(LINE.finditer(self._text, floor, max(floor, end)))
        return lines[-1].start() if lines and lines[-1][0].rstrip(b" *").endswith(b":") else end

    def _add_heading(self, game: Transcript, first: Mention) -> str | None:
        heading, lines = self._stories.heading(game.start, first)
        game.tags += [TagPair(name, value) for name, value in heading.tags.items()]
        done = game.start
        for start, end in [lines[place] for place in sorted(heading.used_up)]:
            game.items += comments_in(self._text, done, start)
            done = end
        game.items += comments_in(self._text, done, first.head)
        return heading.result

    def _add_result(self, game: Transcript, last: Mention, after: list[Mention]) -> None:
        """It counts only where the main line ends, and not at the end of a side line."""
        paragraph = _PARAGRAPH_END.search(self._text, last.end, game.end)
        near = paragraph.start() if paragraph else game.end
        is_past_side_line = False
        for mention in [last, *after]:
            is_past_side_line |= mention is not last and bool(mention.ply) and not mention.depth
            for word in mention.endings:
                if word.end > game.end:
                    return
                is_own = word is last.closing
                line = self._line_of(word, game)
                is_alone = line.strip(" \t\r*_.,!()[]") == word.text
                is_loose = word is not mention.closing and word.start < near
                stated = StatedResult("", word.start, word.end)
                if word.type == "RESULT":
                    is_final = not line.rpartition(word.text)[2].strip(" \t\r*_.,!)]")
                    is_listed = title_in(line).is_pairing and not is_own
                    is_own |= word.start < near and is_final and not is_past_side_line
                    if (
                        is_own or is_alone or (is_final and word is not mention.closing)
                    ) and not is_listed:
                        game.printed_result = stated._replace(result=standard_result(word.text))
                        game.moves_end = word.start
                        return
                elif not game.worded_result and (
                    is_own
                    or is_alone
                    or (word.type == "RESIGNS" and (is_loose or not is_past_side_line))
                ):
                    game.worded_result = stated._replace(result=result_of_words(word))
                    game.tags += termination_in(word.text)

    def _line_of(self, word: Word, game: Transcript) -> str:
        start = self._text.rfind(b"\n", max(0, word.start - 400), word.start) + 1
        end = self._text.find(b"\n", word.end, min(game.end, word.end + 400))
        line = self._text[
            max(start, word.start - 400) : end if end >= 0 else min(game.end, word.end + 400)
        ]
        return line.decode(errors="replace")

    def _add_moves(
        self, game: Transcript, story: Story, main: Branch, notes: Notes, after: list[Mention]
    ) -> None:
        found = self.mentions.found
        for step, following in pairwise(main.steps):
            if not step.move:
                break  # from a fault on, the text is kept as it stands
            own, other = step.mention, following.mention
            notes.read(step, found[own.index + 1 : other.index], own.tail, other.head)
        last, printed_result = main.steps[-1], game.printed_result
        if all(step.move for step in main.steps):
            closing = story.last.closing
            start = closing.end if closing and closing.type == "MATE" else story.last.tail
            notes.read(last, after, start, game.moves_end)
            if printed_result:
                notes.read(last, after, printed_result.end, game.end)
            if doubt := doubt_about(story, found, after):
                place, mention, reason = doubt
                if mention.end > game.end:
                    place, mention, reason = len(main.steps), story.last, "later-end"
                finding = Item("finding", mention.start, mention.end, reason=reason)
                (main.steps[place - 1].notes if place else main.lead).append(finding)
        elif printed_result:
            last.notes += comments_in(self._text, printed_result.end, game.end)
        game.items += main.items()


def _stripped(text: bytearray, end: int) -> int:
    while end and text[end - 1] in b" \t\r\n":
        end -= 1
    return end


def _main_line(story: Story) -> Branch:
    steps, is_legal = [], True
    for path in story.path.steps() if story.path else ():
        assert path.parent
        mention = path.mention
        is_legal = is_legal and path.move is not None
        written = story.letters.written(mention, path.language, path.move)
        if written and mention.closing and mention.closing.type == "MATE":
            written = written._replace(marks=written.marks | {"MATE"})
        move = path.move if is_legal else None
        steps.append(
            Step(
                mention, written, path.ply - 1, path.parent.position, move, mention.number,
                signs_of(mention),
            )
        )  # fmt: skip
    return Branch(steps)
