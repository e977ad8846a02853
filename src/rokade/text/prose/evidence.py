"""All that speaks for or against a move being played in the game, and how much.

Weights add up along a path. They are set by judgement: about one point for a hint, and five for
what a careful writer hardly ever gets wrong.
"""

from collections import Counter
from collections.abc import Sequence

import cython
from cython.cimports.rokade.buffer import Flag, Object
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.text.prose.mention import Mention

from rokade.game.document import Labels
from rokade.notation.written_move import Form
from rokade.text.cues import CUES

# Where a run of moves begins
ON_OWN_LINE = 3.0
OPENS_PARAGRAPH = 1.0
OPENS_SENTENCE = 0.5
IN_SENTENCE = -1.0
AGAINST_HABIT = -2.5  # among words, where the game has had lines to itself
AS_USUAL = 1.0  # among words, where it has stood there all along
IN_BRACKETS = -7.0
SAME_NUMBER_AGAIN = -2.0  # straight after a move with that number
IN_MID_RUN = -1.5
CUE = {"": 0.0, "played": 2.5, "side_line": -2.5}
CUE_AFTER = -1.5
SENTENCE_GOES_ON = -0.5
# Emphasis
AS_THE_OPENING = 3.5
UNLIKE_THE_OPENING = -5.0
BOLD = 2.0
ITALIC = -4.0
OTHER_STYLE = -1.25
# Numbers
BLACK_WITHOUT_DOTS = -1.0
UNNUMBERED = -3.0
MOVE_LEFT_OUT = -2.0
MISNUMBERED = -9.0
# Each move. Length counts for little, since a note may be longer than the game.
FIRST_MOVES_OF_RUN = (0.6, 0.5, 0.4)
LATER_MOVE = 0.08
MENTION_IN_NOTE = 0.06  # a path that goes on after a note explains more of the text
LONGEST_NOTE = 25
FALSE_MARK = -3.0
MISSING_MARK = -1.5
OTHER_LANGUAGE = -1.0
ILLEGAL = -8.0
MISWRITTEN = -3.0  # it is that in a note no less than in the game
ENDS_IN_FAULT = 9.0  # with no words after it, a last illegal move is hardly a note
WITHOUT_BOARD = -1.0  # for each run after a fault
# What a path leaves aside
LEAVES_RUN = -6.0
LEAVES_RUN_UNNUMBERED = -12.0
LEAVES_FOR_SENTENCE = -2.0
LEAVES_SLIP = -6.0
STOPS_IN_RUN = -25.0
PASSES_OVER = -0.8  # times how much the move that it passes looks played
IS_LEGAL = 1.5  # counts towards that
STOPS_BEFORE = -1.5  # likewise, and on top of that, for a game without a result
# The end
RESULT = 5.0
MATE_ON_BOARD = 1.5
MATE_OR_DRAW = 1.0  # side lines end so too
CITED_RESULT = 3.0  # with what may be names after it
LATE_RESULT = 2.0  # after some words
AFTER_RESULT = -8.0
NEW_GAME = -3.0
RESUMES_AFTER_GAME = -3.0

NEARLY_AS_LIKELY = 1.75
# From this on, a move that is not legal is taken for a slip.
LOOKS_PLAYED = 0.0
LOOKS_SURELY_PLAYED = 3.0

_NEXT_SENTENCE = 40  # bytes
_CHECKS = frozenset({"CHECK", "DOUBLE", "MATE"})
_VOICE = frozenset({"bold", "italic"})


class Emphasis:
    """How this game marks its main line, learnt from its first moves."""

    def __init__(self, sample: Sequence[Mention]) -> None:
        opening = [sample[0]]
        while (following := opening[-1].following) and len(opening) < 8:
            if (following.labels ^ sample[0].labels) & _VOICE or not is_in_run(following):
                break
            opening.append(following)
        counts = Counter(label for mention in opening for label in mention.labels)
        common = {label for label, count in counts.items() if 3 * count > 2 * len(opening)}
        self._opening = frozenset(counts)
        self._marks = frozenset(label for label in common if _alternates(label, sample))
        self._telling = self._marks | _VOICE

    def is_alike(self, mention: Mention, other: Mention) -> bool:
        return mention.labels is other.labels or not (mention.labels ^ other.labels) & self._telling

    def weight(self, labels: Labels) -> float:
        if self._marks:
            return AS_THE_OPENING if self._marks <= labels else UNLIKE_THE_OPENING
        if "bold" in self._opening:
            return BOLD / 2 if "bold" in labels else UNLIKE_THE_OPENING / 2
        new = labels - self._opening
        return BOLD if "bold" in new else ITALIC if "italic" in new else OTHER_STYLE * bool(new)


def _alternates(label: str, sample: Sequence[Mention]) -> bool:
    """A class on the whole page, or on its first paragraph alone, marks nothing."""
    has = [label in mention.labels for mention in sample]
    return False in has and True in has[has.index(False) :]


def is_in_run(mention: Mention) -> cython.bint:
    """Whether it goes on from the move before it, as far as numbers and lines tell."""
    previous: Mention = mention.previous
    if previous is None or previous.closing is not None:
        return False
    if not mention.number:
        return bool(mention.breaks < 2 or mention.is_on_own_line)
    if mention.breaks == 2 or (mention.breaks and previous.is_on_own_line > mention.is_on_own_line):
        return False
    is_after_aside: Flag = mention.index > previous.index + 1
    return bool(mention.ply == previous.ply + 1 and (mention.ply % 2 == 0 or is_after_aside))


@cython.cfunc
def by_words(mention: Mention) -> Object:
    """Weighs the words before a run, and those after it."""
    last: Mention = mention
    for _ in range(7):
        if last.following is not None and is_in_run(last.following):
            last = last.following
    # "Na 6...Pxd5 gaf hij op" tells what happened.
    is_finish: Flag = last.closing is not None and last.closing.type == "RESIGNS"
    weight: cython.double = (
        0.0 if is_finish else CUE[mention.cue] * (1 if mention.cue_distance < 3 else 0.5)
    )
    if last.next_word[:1].islower() and last.closing is None and mention.cue != "played":
        weight += CUE_AFTER if last.next_word in CUES["after_side_line"] else SENTENCE_GOES_ON
    return weight


def look(mention: Mention, emphasis: Object = None) -> cython.double:
    """Says how much a run that begins here looks played, whatever the board says."""
    weight: cython.double = 0.0 if emphasis is None else emphasis.weight(mention.labels)
    if mention.depth:
        weight += IN_BRACKETS / 4 if weight >= AS_THE_OPENING else IN_BRACKETS
    if mention.previous is not None and not mention.breaks:
        if mention.is_on_own_line:
            weight += ON_OWN_LINE / 2
        is_again: Flag = mention.ply == mention.previous.ply and not mention.opens_sentence
        if is_again and mention.labels == mention.previous.labels:
            weight += SAME_NUMBER_AGAIN
    elif mention.is_on_own_line and mention.breaks:
        return weight + ON_OWN_LINE
    elif mention.opens_sentence:
        weight += OPENS_PARAGRAPH if mention.breaks else OPENS_SENTENCE
    else:
        weight += IN_SENTENCE
    weight += by_words(mention)
    return weight


def by_habit(habit: cython.int, mention: Mention) -> cython.double:
    """`habit` is how many more runs of the game stood on a line of their own than among words."""
    if mention.is_on_own_line or abs(habit) < 2:
        return 0.0
    return AGAINST_HABIT if habit > 0 else AS_USUAL


def false_marks(mention: Mention, move: Move) -> cython.int:
    marks = mention.written.marks
    if not marks:
        return 0
    # A colon after a move may also be punctuation.
    is_no_capture: Flag = (
        not move & MoveBits.CAPTURED_BITS and "CAPTURE" in marks and not mention.text.endswith(":")
    )
    return int(is_no_capture + (not move & MoveBits.GIVES_CHECK and not _CHECKS.isdisjoint(marks)))


def fit(mention: Mention, move: Move) -> cython.double:
    """Marks tell apart two boards on which a move is legal."""
    written = mention.written
    missing: cython.int = move & MoveBits.GIVES_CHECK != 0 and _CHECKS.isdisjoint(written.marks)
    if written.letter:
        missing += move & MoveBits.CAPTURED_BITS != 0 and "CAPTURE" not in written.marks
        if (
            written.origin_file is not None
            and written.origin_rank is None
            and written.form is Form.PLAIN
        ):
            missing += not move & (MoveBits.NEEDS_FILE | MoveBits.NEEDS_RANK)
    wrong: cython.int = false_marks(mention, move)
    return FALSE_MARK * wrong + MISSING_MARK * missing if wrong or missing else 0.0


def ending(mention: Mention) -> cython.double:
    """Weighs a game that ends on this move."""
    if not mention.endings:
        return 0.0
    kinds = [word.type for word in mention.endings]
    if mention.closing is None:
        is_near: Flag = (
            kinds[0] == "RESIGNS" and mention.endings[0].start - mention.end < _NEXT_SENTENCE
        )
        return RESULT if is_near else LATE_RESULT * ("RESULT" in kinds or "RESIGNS" in kinds)
    if mention.closing.type in ("WINS", "MATE", "DRAW", "STALEMATE"):
        return RESULT if "RESULT" in kinds else MATE_OR_DRAW
    is_cited: Flag = mention.closing.type == "RESULT" and mention.next_word[:1].isupper()
    return CITED_RESULT if is_cited else RESULT
