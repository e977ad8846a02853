"""Finds the clues that speak for or against a move being played, and a game ending with it."""

from collections.abc import Sequence

from cython.cimports.rokade.buffer import Flag, Object
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.text.search.clues import Clue, Clues, clue, clue_if
from cython.cimports.rokade.text.search.mention import Mention

from rokade.text.cues import CUES

_NEXT_SENTENCE = 40  # bytes
_FONTS = frozenset({"bold", "italic"})


class Emphasis:
    """How a game marks its main line, learnt from its first moves."""

    def __init__(self, sample: Sequence[Mention]) -> None:
        font = min([mention.labels & _FONTS for mention in sample[0].run(2)], key=len)
        opening = [mention for mention in sample[0].run(8) if mention.labels & _FONTS == font]
        common = frozenset.intersection(*[mention.labels for mention in opening])
        self.opening = frozenset.union(*[mention.labels for mention in opening])
        self.marks = frozenset(label for label in common if _alternates(label, sample))
        self.telling = self.marks | _FONTS

    def is_alike(self, mention: Mention, other: Mention) -> Flag:
        if mention.labels is other.labels:
            return True
        change = (mention.labels ^ other.labels) & self.telling
        is_key_move = change == {"bold"} and not self.opening & self.telling
        return not change or (is_key_move and not mention.words_on_line)

    def of_labels(self, labels: Object) -> Clues:
        if self.marks:
            return clue(Clue.MARKED if self.marks <= labels else Clue.UNLIKE_THE_OPENING)
        if "bold" in labels and "heading" not in labels - self.opening:
            return clue(Clue.MARKED)
        return clue_if(Clue.OTHER_STYLE, "bold" in self.opening or not labels <= self.opening)


def _alternates(label: str, sample: Sequence[Mention]) -> bool:
    """A class on the whole page, or on its first paragraph alone, marks nothing."""
    has = [label in mention.labels for mention in sample]
    return False in has and True in has[has.index(False) :]


def of_layout(mention: Mention) -> Clues:
    """For a run that begins here."""
    clues: Clues = clue_if(Clue.IN_BRACKETS, mention.depth > 0)
    previous: Mention = mention.previous
    if previous is not None and not mention.breaks:
        is_again: Flag = mention.ply == previous.ply and not mention.opens_sentence
        clues |= clue_if(Clue.SAME_NUMBER_AGAIN, is_again and mention.labels == previous.labels)
    elif mention.breaks and not (mention.words_on_line or mention.depth):
        return clues | clue(Clue.OWN_LINE) | clue_if(Clue.SIDE_LINE_CUE, mention.cue == "side_line")
    else:
        clues |= clue_if(Clue.IN_SENTENCE, not mention.opens_sentence)
    last: Mention = mention.run(8)[-1]
    if mention.cue == "reason":  # "Wegens 7...c6 gaf hij op", but "Na 6...a6 gaf hij op"
        return clues | clue(Clue.SIDE_LINE_CUE) | clue(Clue.CUE_AFTER)
    if mention.cue == "played" or (last.closing is not None and last.closing.kind == "RESIGNS"):
        return clues | clue_if(Clue.PLAYED_CUE, mention.cue == "played")
    if last.closing is None and last.next_word[:1].islower():
        is_cue: Flag = last.next_word in CUES["after_side_line"]
        clues |= clue(Clue.CUE_AFTER if is_cue else Clue.SENTENCE_GOES_ON)
    clues |= clue_if(Clue.WEAK_CUE, mention.cue == "weak")
    return clues | clue_if(Clue.SIDE_LINE_CUE, mention.cue == "side_line")


def has_false_mark(mention: Mention, move: Move) -> Flag:
    """A colon after a move may also be punctuation."""
    marks: frozenset[str] = mention.written.marks
    if "CAPTURE" in marks and not (mention.text.endswith(":") or move & MoveBits.CAPTURED_BITS):
        return True
    return not move & MoveBits.GIVES_CHECK and not marks.isdisjoint(("CHECK", "DOUBLE", "MATE"))


def of_leaving(mention: Mention, emphasis: Emphasis) -> Clues:
    """For a note straight after this move, which may well begin with a move or a square."""
    following: Mention = mention.following
    if following is None or mention.closing or not emphasis.is_alike(mention, following):
        return 0
    if not following.is_in_run():  # but perhaps a move is left out
        is_ahead: Flag = 1 < following.ply - mention.ply <= 5 and following.breaks < 2
        return clue_if(Clue.LEAVES_RUN, is_ahead and not following.words_on_line)
    is_in_sentence: Flag = following.next_word[:1].islower()
    return clue(Clue.LEAVES_FOR_SENTENCE if is_in_sentence else Clue.LEAVES_RUN)


def of_ending(mention: Mention) -> Clues:
    """For a game that ends on this move."""
    if not mention.endings:
        return clue_if(Clue.MATE_OR_DRAW, mention.text.endswith("#"))
    kinds = [token.kind for token in mention.endings]
    if mention.closing is None:
        if kinds[0] == "RESIGNS" and mention.endings[0].start - mention.end < _NEXT_SENTENCE:
            return clue(Clue.RESULT)
        return clue_if(Clue.LOOSE_RESULT, "RESULT" in kinds or "RESIGNS" in kinds)
    if mention.closing.kind not in ("RESULT", "RESIGNS"):
        with_result: Clue = Clue.RESULT if kinds[0] == "MATE" else Clue.LOOSE_RESULT
        return clue(with_result if "RESULT" in kinds else Clue.MATE_OR_DRAW)
    word: str = "" if mention.text.endswith("#") else mention.next_word
    is_cited: Flag = word[:1].isupper() or word == "(" or word in CUES["citing"]
    return clue(Clue.LOOSE_RESULT if is_cited and kinds[0] == "RESULT" else Clue.RESULT)
