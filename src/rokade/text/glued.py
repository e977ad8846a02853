"""Parts moves that were copied from a viewer without their spaces, as in 1e4e52Nf3Nc6."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from rokade.engine.snapshot import Snapshot
from rokade.notation.patterns import byte_pattern, pattern
from rokade.notation.reader import MoveReader
from rokade.text.tokens import Word, byte_size, words_of
from rokade.text.words import written_move

_START = r"(?<![^\s])1\.? ?<move.LETTER>?<square>[!?]{0,2}<move.LETTER>?<square>"
_NUMBER = r"\s*({0}(?:\.\.\.|…|\.)?)\s*"
_LONGEST_MOVE = 8
_LONGEST_GAME = 1 << 14  # bytes


def _cuts_in(text: str) -> list[int]:
    """Returns the places between the moves and numbers of the longest legal reading."""
    read, best = MoveReader(), list[int]()
    waiting = [(0, 2, Snapshot(), list[int]())]
    for _ in range(20 * len(text)):
        if not waiting:
            break
        place, ply, position, cuts = waiting.pop()
        best = cuts if cuts[-1:] > best[-1:] else best
        number = pattern(_NUMBER.format(ply // 2) + ("" if ply % 2 == 0 else r"|\s*")).match(
            text, place
        )
        if not number:
            continue
        start = number.end()
        for end in range(start + 2, min(len(text), start + _LONGEST_MOVE) + 1):
            written = text[start:end].split() == [text[start:end]] and written_move(text[start:end])
            if written and (move := read(position, written)):
                glyph = pattern("[!?]{0,2}").match(text, end)
                end = glyph.end() if glyph else end
                waiting.append((end, ply + 1, position.after(move), [*cuts, start, end]))
    return best


def glued_cuts(text: bytearray, size: int) -> list[int]:
    """Lists where spaces are missing. The board and the numbering show that."""
    places: list[int] = []
    for found in byte_pattern(_START).finditer(text, 0, size):
        own = text[found.start() : min(size, found.start() + _LONGEST_GAME)].decode(
            errors="surrogateescape"
        )
        first = words_of(own[:40].splitlines()[0] + " ", 0)[1].text
        if (places and found.start() < places[-1]) or (
            (move := written_move(first)) and MoveReader()(Snapshot(), move)
        ):
            continue  # as 1. e2e4
        cuts = _cuts_in(own)
        chunks = [chunk.lstrip("0123456789.") for chunk in own[: cuts[-1] if cuts else 0].split()]
        # What reads as long moves is that in the fast lane too.
        if len(cuts) >= 4 and not all(
            written_move(chunk.rstrip("!?")) for chunk in chunks if chunk
        ):
            places += [found.start() + byte_size(own[:cut]) for cut in cuts]
    return places


def words_between(text: str, start: int, cuts: list[int]) -> list[Word]:
    """Like `words_of`, but no word runs over one of `cuts`."""
    if not cuts:
        return words_of(text, start)
    data = text.encode(errors="surrogateescape")
    inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, start + len(data))]
    return [
        word
        for first, last in pairwise([start, *inner, start + len(data)])
        for word in words_of(
            data[first - start : last - start].decode(errors="surrogateescape"), first
        )
    ]
