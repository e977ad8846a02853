"""Settles the moves of a game in descriptive notation. Where two fit, later moves decide."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from rokade.engine.snapshot import FenError, LegalMove, Snapshot
from rokade.engine.variants.names import VARIANTS, squeezed
from rokade.game.model.transcript import Item, Transcript
from rokade.notation.languages import LANGUAGES
from rokade.notation.written_move import Form, WrittenMove
from rokade.text.boards import tag_of

_PAGE_MARK = re.compile(rb"\{?(?:PGN )?\d+\}?|\[Illustration\]")  # as old books are typed in
_MOST_LINES = 64  # that are followed at once
_Line = tuple[int, Snapshot, tuple[int, ...]]  # what speaks against it, its board, and its moves


def is_spanish(moves: Iterable[WrittenMove]) -> bool:
    marks = [move.marks for move in moves if move.form is Form.DESCRIPTIVE]
    return 2 * sum("SPANISH" in found for found in marks) >= len(marks)


def as_descriptive(written: WrittenMove, text: str, in_spanish: bool) -> WrittenMove:
    """In such a game PxP is no knight's move, and RxP in Spanish is the king's."""
    from rokade.notation.descriptive_parser import parse_descriptive

    may_differ = written.form is Form.BY_VICTIM or (written.form is Form.DESCRIPTIVE and in_spanish)
    meant = may_differ and written.captured and parse_descriptive(text.rstrip("+#† "), in_spanish)
    return meant._replace(marks=meant.marks | written.marks) if meant else written


def _places(items: list[Item], start: int) -> Iterator[int]:
    """Gives those of one line's moves, and of the brackets that open its variations."""
    depth = 0
    for place in range(start, len(items)):
        item = items[place]
        if not depth and (item.kind == "close" or item.reason == "unknown-word"):
            return
        yield from [place] if not depth and (item.written or item.kind == "open") else ()
        depth += (item.kind == "open") - (item.kind == "close")


def _settle(items: list[Item], start: int, position: Snapshot, earlier: tuple[int, ...]) -> None:
    """Spells out the moves that all the likeliest lines share. Replay reports the next one."""
    from rokade.notation.descriptive import readings, spelled_out

    lines: list[_Line] = [(0, position, earlier)]
    for place in _places(items, start):
        if written := items[place].written:
            longer = [
                (doubt + more, board.after(move), (*moves, move))
                for doubt, board, moves in lines
                for more, move in readings(board, written, reversed(moves))
            ]
            if not longer:
                # The board alone might let the other wing's piece make this move.
                if written.marks & {"K", "Q", "xK", "xQ"}:
                    items[place].written = written._replace(origin_file=0)
                break
            lines = sorted(longer, key=lambda line: line[0])[:_MOST_LINES]
    best = [moves[len(earlier) :] for doubt, _, moves in lines if doubt == lines[0][0]]
    choices, before = map(set, zip(*best, strict=True)), None
    for place in _places(items, start):
        if not (written := items[place].written):
            if before:  # a variation
                _settle(items, place + 1, before, earlier[:-1])
        elif len(moves := next(choices, set())) != 1:
            return
        else:
            move = LegalMove(moves.pop())
            if written.form in (Form.DESCRIPTIVE, Form.EITHER_SIDE):
                items[place].written = spelled_out(move, written)
            before, position, earlier = position, position.after(move), (*earlier, move)


def _is_page_mark(item: Item, text: bytearray) -> bool:
    return item.kind == "comment" and bool(_PAGE_MARK.fullmatch(text, item.start, item.end))


def settle_descriptive(game: Transcript, text: bytearray) -> None:
    moves = [item.written for item in game.items if item.written]
    if game.refusal or all(move.form is not Form.DESCRIPTIVE for move in moves):
        return
    spanish = is_spanish(moves)
    if game.manner != "tagged":
        game.items = [item for item in game.items if not _is_page_mark(item, text)]
    for item in game.items:
        if item.written:
            word = text[item.start : item.end].decode(errors="replace")
            item.written = as_descriptive(item.written, word, spanish)
    if all(move.form in (Form.DESCRIPTIVE, Form.BY_VICTIM) for move in moves if move.letters):
        game.implied_letters = LANGUAGES["es" if spanish else "en"].letters
    fen, variant = tag_of(game, "FEN", text), tag_of(game, "Variant", text)
    is_chess960 = bool(fen and re.search("960|isch", variant))
    with suppress(FenError):
        if not VARIANTS.get(squeezed(variant)):
            _settle(game.items, 0, Snapshot(fen or None, is_chess960), ())
