"""Settles the moves of a game in descriptive notation. Where two fit, later moves decide."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rokade.engine.snapshot import FenError, LegalMove, Snapshot
from rokade.engine.variants.names import VARIANTS, squeezed
from rokade.game.model.transcript import Item, Transcript
from rokade.notation.written_move import Form, WrittenMove
from rokade.text.main_lines import tag_of

_PAGE_MARK = re.compile(rb"\{?(?:PGN )?\d+\}?|\[Illustration\]")  # of a book that was typed in
_MOST_LINES = 64  # that are followed at once


class _Line(NamedTuple):
    position: Snapshot
    doubt: int = 0
    before: "_Line | None" = None
    move: int = 0
    place: int = -1  # of that move among the items

    def backwards(self) -> Iterator["_Line"]:
        line: _Line | None = self
        while line and line.before:
            yield line
            line = line.before


def as_descriptive(written: WrittenMove, text: str, is_spanish: bool) -> WrittenMove:
    """In such a game PxP is no knight's move, and RxP in Spanish is the king's."""
    from rokade.notation.descriptive_parser import parse_descriptive

    is_capture = written.form in (Form.BY_VICTIM, Form.DESCRIPTIVE) and written.captured
    if not is_capture or (written.form is Form.DESCRIPTIVE and not is_spanish):
        return written
    own = parse_descriptive(text.rstrip("+#† "), is_spanish)
    return own._replace(marks=own.marks | written.marks) if own else written


class _Settler:
    def __init__(self, items: list[Item]) -> None:
        self._items = items

    def _line_from(self, start: int) -> Iterator[int]:
        """Gives the places of its moves, and of the brackets that open its variations."""
        depth = 0
        for place in range(start, len(self._items)):
            item = self._items[place]
            if not depth and (item.kind == "close" or item.reason == "unknown-word"):
                return
            if not depth and item.kind in ("move", "open"):
                yield place
            depth += (item.kind == "open") - (item.kind == "close")

    def _extended(self, lines: list[_Line], place: int) -> list[_Line]:
        from rokade.notation.descriptive import readings

        written = self._items[place].written
        assert written
        longer = [
            _Line(line.position.after(move), line.doubt + doubt, line, move, place)
            for line in lines
            for doubt, move in readings(
                line.position, written, (own.move for own in line.backwards())
            )
        ]
        return sorted(longer, key=lambda line: line.doubt)[:_MOST_LINES]

    def _keep(self, lines: list[_Line]) -> dict[int, _Line]:
        """Spells out the moves that all the likeliest lines share. Replay reports the next one."""
        from rokade.notation.descriptive import spelled_out

        best = [list(line.backwards())[::-1] for line in lines if line.doubt == lines[0].doubt]
        sure = {}
        for steps in zip(*best, strict=True):
            if len({step.move for step in steps}) > 1:
                break
            step = sure[steps[0].place] = steps[0]
            item = self._items[step.place]
            if item.written and item.written.form in (Form.DESCRIPTIVE, Form.EITHER_SIDE):
                self._items[step.place] = item._replace(
                    written=spelled_out(LegalMove(step.move), item.written)
                )
        return sure

    def settle(self, start: int, line: _Line) -> None:
        lines, variations, last = [line], [], -1
        for place in self._line_from(start):
            item = self._items[place]
            if item.kind == "open":
                variations.append((place, last))
            elif longer := self._extended(lines, place):
                lines, last = longer, place
            else:
                # The board alone might let the other wing's piece make this move.
                if item.written and item.written.marks & {"K", "Q", "xK", "xQ"}:
                    self._items[place] = item._replace(written=item.written._replace(origin_file=0))
                break
        sure = self._keep(lines)
        for place, replaced in variations:
            if replaced in sure and (before := sure[replaced].before):
                self.settle(place + 1, before._replace(doubt=0))


def settle_descriptive(game: Transcript, text: bytearray) -> None:
    own = [
        item.written
        for item in game.items
        if item.written and item.written.form is Form.DESCRIPTIVE
    ]
    if not own or game.refusal:
        return
    is_spanish = 2 * sum("SPANISH" in written.marks for written in own) >= len(own)
    if game.manner != "tagged":
        game.items = [
            item
            for item in game.items
            if not (item.kind == "comment" and _PAGE_MARK.fullmatch(text, item.start, item.end))
        ]
    for place, item in enumerate(game.items):
        if item.written:
            words = text[item.start : item.end].decode(errors="replace")
            game.items[place] = item._replace(
                written=as_descriptive(item.written, words, is_spanish)
            )
    fen, variant = tag_of(game, "FEN", text), tag_of(game, "Variant", text) or ""
    if VARIANTS.get(squeezed(variant)):
        return
    with suppress(FenError):
        _Settler(game.items).settle(
            0, _Line(Snapshot(fen, "960" in variant or "isch" in variant) if fen else Snapshot())
        )
