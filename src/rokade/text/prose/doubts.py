"""A guess is never silent: finds each place where the main line could be another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from rokade.text.prose import evidence
from rokade.text.prose.evidence import is_in_run, look
from rokade.text.prose.mention import Mention
from rokade.text.prose.stories import Story

# After how many plies, the move that it is about, and the reason of the warning.
Doubt = tuple[int, Mention, str]


def _rivals(story: Story) -> Iterator[Doubt]:
    assert story.path
    own = story.path.steps()
    for rival in story.rivals:
        if story.path.final_score - rival.final_score > evidence.NEARLY_AS_LIKELY:
            return
        for place, (ours, theirs) in enumerate(zip_longest(own, rival.steps())):
            if (
                not ours
                or not theirs
                or (ours.move != theirs.move and ours.mention is not theirs.mention)
            ):
                yield place, (theirs or ours).mention, "other-move" if theirs else "earlier-end"
                break


def _slips_passed_over(story: Story, mentions: Sequence[Mention]) -> Iterator[Doubt]:
    """A note's better move can make a game legal in which the move that was played is not."""
    assert story.path
    for place, (step, following) in enumerate(pairwise(story.path.steps()), 1):
        own = step.mention
        for other in mentions[own.index + 1 : following.mention.index]:
            if other.ply != step.ply or other.next_word[:1].islower() or not step.position:
                continue
            goes_on = (
                other.previous is own and is_in_run(other) and other.labels == step.mention.labels
            )
            looks_played = goes_on or look(other, story.emphasis) >= evidence.LOOKS_SURELY_PLAYED
            if looks_played and not story.letters.readings(step.position, other)[0]:
                yield place, other, "other-move"


def _continuations(story: Story, after: Sequence[Mention]) -> Iterator[Doubt]:
    """A game without a result is never cut short in silence."""
    assert story.path
    # Moves after a resignation only show why, unless the result is printed behind them.
    last = story.last
    is_open = not evidence.ending(last) or (
        not any(word.type == "RESULT" for word in last.endings)
        and any(own.closing and own.closing.type == "RESULT" for own in after)
    )
    for mention in after if is_open else ():
        is_next = mention.number and 0 <= mention.ply - story.path.ply <= 1
        if is_next and look(mention, story.emphasis) >= evidence.IN_SENTENCE:
            yield story.path.length, mention, "other-move"


def doubts_about(
    story: Story, mentions: Sequence[Mention], after: Sequence[Mention]
) -> list[Doubt]:
    """Gives at most one for each ply. `after` are the mentions in the game's last note."""
    doubts = [*_rivals(story), *_slips_passed_over(story, mentions), *_continuations(story, after)]
    return list({doubt[0]: doubt for doubt in reversed(doubts)}.values())
