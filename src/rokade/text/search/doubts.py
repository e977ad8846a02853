"""A guess is never silent: finds where the readings within the margin part from the best one."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from cython.cimports.rokade.text.search.clues import Clue, clue, of_ending
from cython.cimports.rokade.text.search.mention import Mention
from cython.cimports.rokade.text.search.path import Path

from rokade.text.boards import legal_plies
from rokade.text.cues import CUES

WHOLE_GAME = 10  # plies


class Doubt(NamedTuple):
    after: Path  # the last step that is not in doubt
    mention: Mention
    reason: str


def _since_parting(ours: Path, theirs: Path) -> Iterator[tuple[Path, Path]]:
    our_steps, their_steps = [], []
    while ours is not theirs:
        if not theirs.games or (ours.games and ours.mention.index >= theirs.mention.index):
            our_steps.append(ours)
            ours = ours.parent
        else:
            their_steps.append(theirs)
            theirs = theirs.parent
    return zip_longest(our_steps[::-1], their_steps[::-1])


def _doubt(best: Path, rival: Path) -> Doubt | None:
    for ours, theirs in _since_parting(best, rival):
        is_alike = ours and theirs and (ours.length == 1) == (theirs.length == 1)
        if is_alike and (ours.mention is theirs.mention or ours.move == theirs.move > 0):
            continue
        after = ours.parent if ours else best
        if theirs and theirs.length > 1:
            return Doubt(after, theirs.mention, "other-move")
        if ours and ours.length > 1:
            return Doubt(after, ours.mention, "earlier-end")
        if ours and theirs and ours.beginning is theirs.beginning:
            return Doubt(ours, theirs.mention, "other-move")  # a try may be the solution
        if theirs and (not ours or theirs.mention.index < ours.mention.index):
            return Doubt(after, theirs.mention, "other-game")
        return Doubt(ours, ours.mention, "quoted-line")
    return None


def _may_go_on(last: Path, later: Mention, is_open: bool) -> bool:
    """Whether a run after a game has the number, the look or the moves to be the rest of it."""
    run = later.run()
    earliest = -WHOLE_GAME if last.mention.next_word.islower() and run[-1].endings else 0
    is_next = earliest <= later.ply - last.ply <= 4 if last.mention.ply else len(run) > 1
    fits = last.position and legal_plies(run[:3], last.position.fen()) == len(run[:3])
    if of_ending(last.mention) & clue(Clue.RESULT) or len(run) < 3:
        return bool(is_open and (is_next or (fits and run[-1].endings and not later.ply)))
    is_set_off = run[-1].closing or not (later.words_on_line and run[-1].words_on_line)
    return bool(is_set_off or (is_open and (is_next or fits)))


def _reason_for(last: Path, later: Mention, is_cued: bool, is_open: bool) -> str:
    final = later.run()[-1]
    has_result = of_ending(final) & clue(Clue.RESULT) and final.endings[0].kind == "RESULT"
    is_whole = later.is_first_move and (later.breaks or later.has_run_of(WHOLE_GAME))
    is_second = later.is_first_move and last.mention.endings and of_ending(final)
    if is_second or (is_whole and not is_cued) or (has_result and last.mention.closing):
        return "other-game"
    is_sibling = later.previous is last.mention and later.ply == last.ply - last.run
    is_finish = has_result or (is_sibling and later.breaks and of_ending(final))
    return "other-move" if is_finish or (not is_cued and _may_go_on(last, later, is_open)) else ""


def loose_ends(steps: list[Path], after: list[Mention], note_end: int) -> Iterator[Doubt]:
    """Runs after a game that look played are a doubt, even if no reading can explain them."""
    last, step_before = steps[-1], {step.ply: step for step in steps}
    is_over = last.mention.closing or of_ending(last.mention) == clue(Clue.RESULT)
    is_open = not is_over or last.mention.next_word in CUES["before_finish"]
    for later in (one for one in after if one.previous is last.mention or not one.is_in_run()):
        if later.head >= note_end and later.has_run_of(3) and later.run(3)[-1].ply > WHOLE_GAME:
            yield Doubt(last, later, "other-game")  # only an opening is often quoted there
        is_due = is_open and later.ply in (0, last.ply)
        is_cued = later.cue == "reason" or (later.cue == "side_line" and not is_due)
        is_alike = is_due or later.cue == "played" or later.labels == last.mention.labels
        if is_alike and not later.depth and (reason := _reason_for(last, later, is_cued, is_open)):
            yield Doubt(step_before.get(later.ply, last), later, reason)


def _may_be_note(step: Path, last: Path) -> bool:
    """No later move bears out a step near the end, and going on always adds to the score."""
    if step.clues & clue(Clue.AFTER_RESULT) and not last.mention.endings:
        return True
    if step.clues & clue(Clue.NO_DOTS) and not last.mention.ply:  # no number bears it out
        return not (last.position and last.position.ending())
    is_late = step.length >= max(2, last.length - WHOLE_GAME)
    is_closed = last.mention.closing and last.mention.closing.kind in ("RESULT", "RESIGNS")
    is_aside = step.clues & clue(Clue.AFTER_LONG_NOTE) and step.clues & clue(Clue.IN_SENTENCE)
    is_cued = step.clues & (clue(Clue.SIDE_LINE_CUE) | clue(Clue.IN_MID_RUN))
    is_odd = step.clues & clue(Clue.CUE_AFTER) or ((is_aside or is_cued) and not is_closed)
    return is_late and is_odd and not step.clues & clue(Clue.MARKED)


def _may_be_quote(step: Path, last: Path) -> bool:
    """It reaches the position of the game before, or is an opening in mid-line that just stops."""
    if step.length > 1:
        return bool(step.clues & clue(Clue.SEEN_POSITION))
    is_opening = last.run == last.length <= 2 * WHOLE_GAME and not of_ending(last.mention)
    is_announced = step.mention.breaks or step.clues & (clue(Clue.HEADING) | clue(Clue.PLAYED_CUE))
    is_in_story = step.clues & clue(Clue.SIDE_LINE_CUE) and not step.mention.opens_sentence
    return bool(is_opening and step.clues & clue(Clue.GAME) and (is_in_story or not is_announced))


def doubts_about(ended: Sequence[Path], number: int) -> list[Doubt]:
    """For one game of the best path."""
    path: Path = ended[0]
    last: Path = path.end_of_game(number)
    doubts = [_doubt(path, rival) for rival in ended[1:]]
    while path.games >= number:
        for rival in path.rivals:
            doubts.append(_doubt(path if rival.mention is path.mention else path.parent, rival))
        if path.clues and _may_be_note(path, last):
            doubts.append(Doubt(path.parent, path.mention, "earlier-end"))
        if path.clues and _may_be_quote(path, last):
            doubts.append(Doubt(path, path.beginning.mention, "quoted-line"))
        path = path.parent
    return [doubt for doubt in doubts if doubt and max(1, doubt.after.games) == number]
