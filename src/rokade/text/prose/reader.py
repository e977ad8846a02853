"""Makes a transcript of each game that a text tells."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from rokade.game.model.transcript import Item, StatedResult, TagPair, Transcript
from rokade.text.extent.prose import PARAGRAPH_END, Extent
from rokade.text.moves import with_mark
from rokade.text.positions import StartPosition
from rokade.text.preface import Preface
from rokade.text.prose import evidence
from rokade.text.prose.doubts import doubts_about
from rokade.text.prose.finish import add_result
from rokade.text.prose.mention import Mention
from rokade.text.prose.mentions import Mentions
from rokade.text.prose.notes import Branch, Notes, Step, comments_in, signs_of
from rokade.text.prose.puzzles import attach_solutions
from rokade.text.prose.stories import Stories, Story, run_length
from rokade.text.scores import ScoreReader


class ProseReader:
    """For the text between `start` and `end`, which has no tags."""

    def __init__(self, scores: ScoreReader, start: int, end: int, language: str | None) -> None:
        self.mentions = Mentions(scores.block, start, end, scores.cuts)
        self.solved = attach_solutions(self.mentions)
        self._stories = Stories(self.mentions, language)
        self._article = scores.article
        self._text = scores.block.text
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
        stories = self._stories
        if mention.is_on_own_line or run_length(mention, 6) == 6 or stories.has_diagram(mention):
            return False
        later = self.mentions.found[mention.index : mention.index + 30]
        return not stories.has_heading(mention) and any(other.is_first_move for other in later)

    def positions_before(self, start: int, story: Story | None) -> list[StartPosition]:
        """Lists those from `start` on that no moves follow, here or among the solutions."""
        positions = self.mentions.positions
        own = story and story.first.position
        end = own.start if own else story.first.head if story else self.mentions.end
        first, last = (
            bisect_left(positions, place, key=lambda own: own.start) for place in (start, end)
        )
        return [
            one for one in positions[first : min(last, first + 20)] if one.start not in self.solved
        ]

    def puzzle(self, start: int, position: StartPosition, end: int) -> Transcript:
        """Makes a game without moves, up to `end`, the next position or the next paragraph."""
        positions = self.mentions.positions
        following = bisect_right(positions, position.start, key=lambda own: own.start)
        end = min(end, positions[following].start) if following < len(positions) else end
        preface = self._article.preface(start, position.start)
        paragraph = PARAGRAPH_END.search(self._text, position.end, end)
        end = paragraph.start() if paragraph else end
        end = position.end + len(self._text[position.end : end].rstrip())
        game = self._begin(preface, position.start, end)
        game.tags.append(TagPair("FEN", position.fen()))
        game.items += comments_in(self._text, position.end, end)
        return game

    def _begin(self, preface: Preface, head: int, end: int) -> Transcript:
        game = Transcript(min(preface.start, head), end, moves_end=end, manner="prose")
        game.tags += [TagPair(name, value) for name, value in preface.tags.items()]
        spans: list[tuple[int, int]] = []
        for first, last in preface.comments:
            goes_on = spans and not self._text[spans[-1][1] : first].strip()
            spans.append((spans.pop()[0] if goes_on else first, last))
        game.items += [item for span in spans for item in comments_in(self._text, *span)]
        return game

    def transcript(self, story: Story, start: int) -> Transcript:
        main = _main_line(story)
        notes = Notes(self._text, main, story.letters)
        end = Extent(self._stories, self._article, story).end(main, notes)
        first = main.steps[0].mention if main.steps else story.first
        preface = self._article.preface(start, first.head)
        game = self._begin(preface, first.head, end)
        game.languages = story.letters.languages
        game.has_fault = not (main.steps and main.steps[-1].move)
        game.items.insert(0, Item("finding", first.start, first.end, reason="prose"))
        if story.fen:
            game.tags.append(TagPair("FEN", story.fen))
        after = self.mentions.found[story.last.index + 1 : self._stories.index_at(end)]
        if story.path:
            add_result(game, self._text, story.last, after, preface)
            self._add_moves(game, story, main, notes, after)
        else:
            self._add_fragment(game, first, after, preface)
        if preface.result and game.worded_result and not game.printed_result:
            game.tag_result = preface.result
        elif preface.result and not game.worded_result:
            game.worded_result = StatedResult(preface.result, game.start, game.start)
        return game

    def _add_fragment(
        self, game: Transcript, first: Mention, after: list[Mention], preface: Preface
    ) -> None:
        last = next((other for other in [first, *after] if evidence.ending(other) > 2), first)
        add_result(
            game, self._text, last, [own for own in after if own.index > last.index], preface
        )
        game.items.append(Item("finding", first.head, first.end, reason="no-start-position"))
        if game.printed_result:
            game.items += comments_in(self._text, game.printed_result.end, game.end)

    def _add_moves(
        self, game: Transcript, story: Story, main: Branch, notes: Notes, after: list[Mention]
    ) -> None:
        found = self.mentions.found
        for step, following in pairwise(main.steps):
            own, other = step.mention, following.mention
            if not step.move:  # from a fault on there is no board for side lines
                step.notes.extend(comments_in(self._text, own.tail, other.head))
            elif other.head - own.end > 1:
                notes.read(step, found[own.index + 1 : other.index], own.tail, other.head)
        last, result = main.steps[-1], game.printed_result
        if last.move:
            closing = story.last.closing
            start = closing.end if closing and closing.type == "MATE" else story.last.tail
            notes.read(last, after, start, game.moves_end)
            if result:
                notes.read(last, after, result.end, game.end)
            self._add_doubts(game, story, main, after)
        else:
            last.notes += comments_in(self._text, last.mention.tail, game.moves_end)
            last.notes += comments_in(self._text, result.end, game.end) if result else []
        game.items += main.items()

    def _add_doubts(
        self, game: Transcript, story: Story, main: Branch, after: list[Mention]
    ) -> None:
        for place, mention, reason in doubts_about(story, self.mentions.found, after):
            if mention.end > game.end:
                place, mention, reason = len(main.steps), story.last, "later-end"
            finding = Item("finding", mention.start, mention.end, reason=reason)
            holder = main.steps[place - 1].notes if place else main.lead
            holder += [] if finding in holder or mention.start < game.start else [finding]


def _main_line(story: Story) -> Branch:
    steps, is_legal = [], True
    for path in story.path.steps() if story.path else ():
        mention = path.mention
        is_legal = is_legal and path.move != 0
        written = story.letters.written(mention, path.language, path.move)
        if written and mention.closing and mention.closing.type == "MATE":
            written = with_mark(written, "MATE")
        before, move = path.parent.position, path.move * is_legal
        steps.append(
            Step(mention, written, path.ply - 1, before, move, mention.number, signs_of(mention))
        )
    return Branch(steps)
